package plan_test

import (
	"fmt"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

const config = `type Config struct{ Name string; Labels map[string]string; Next *Config }
	func (c *Config) Rename() { c.Name = "a" }
	func (c *Config) Label()  { c.Labels["a"] = "b" }
	func (c Config) Relabel() { c.Labels["a"] = "b" }
	`

func TestCopiedStructs(t *testing.T) {
	byValue, byPointer := config+fixture("Config", "Config{}"), config+fixture("*Config", "new(Config)")
	checkParallel(t, []parallelCase{
		{"a map in the copy", "except A", byValue + tests(`c := s.f; c.Labels["a"] = "b"`)},
		{"a pointer in the copy", "except A", byValue + tests(`c := s.f; c.Next.Name = "a"`)},
		{"the copy itself", "parallel", byValue + tests(`c := s.f; c.Name = "a"; c.Labels = nil; c.Rename()`)},
		{"a method of the copy", "except A", byValue + tests(`c := s.f; c.Label()`)},
		{"a value receiver", "except A", byValue + tests(`s.f.Relabel()`)},
		{"a parameter", "except A", byValue + tests(`label(s.f)`) + `func label(c Config) { delete(c.Labels, "a") }`},
		{"a copy through a pointer", "except A", byPointer + tests(`c := *s.f; c.Label()`)},
		{"a shallow clone", "except A", byPointer + tests(`clone(s.f).Label()`) + `func clone(c *Config) *Config { d := *c; return &d }`},
		{"its own part", "parallel", byPointer + tests(`clone(s.f).Rename()`) + `func clone(c *Config) *Config { d := *c; return &d }`},
		{"an element", "except A", config + fixture("[]Config", "nil") + tests(`for _, c := range s.f { c.Labels["a"] = "" }`)},
		{"a cloned map", "parallel", fixture("map[int]int", "nil") + tests(`maps.Clone(s.f)[1] = 2`)},
		{"what that holds", "except A", config + fixture("map[int]*Config", "nil") + tests(`maps.Clone(s.f)[1].Rename()`)},
		{"a package variable", "except A", config + plain + "var base Config" + tests(`c := base; c.Labels["a"] = ""`)},
	})
}

const repo = `type User struct{ Name string }
	type Repo struct{ users map[int]*User }
	func (r *Repo) Get(id int) (*User, error)  { if u := r.users[id]; u != nil { return u, nil }; return nil, errors.New("") }
	func (r *Repo) Copy(id int) *User          { u := *r.users[id]; return &u }
	func (r *Repo) All() (all []*User)         { for _, u := range r.users { all = append(all, u) }; return }
	func (r *Repo) Each(fn func(*User))        { for _, u := range r.users { fn(u) } }
	func (r *Repo) Load(id int, to **User)     { *to = r.users[id] }
	func (r *Repo) Add(u *User)                { r.users[1] = u }
	type Getter interface{ Get(int) (*User, error) }
	func same(u *User) *User { return u }
	func each[T any](list []T, fn func(T)) { for _, e := range list { fn(e) } }
	`

func TestWhatSharedObjectsReturn(t *testing.T) {
	shared := repo + fixture("*Repo", "new(Repo)")
	checkParallel(t, []parallelCase{
		{"one of two results", "except A", shared + tests(`u, _ := s.f.Get(1); u.Name = "a"`)},
		{"and its reader", "except A B", shared + tests(`u, _ := s.f.Get(1); u.Name = "a"`, `s.Len(s.f.All(), 1)`)},
		{"only read", "parallel", shared + tests(`u, _ := s.f.Get(1); s.Empty(u.Name)`)},
		{"a copy", "parallel", shared + tests(`s.f.Copy(1).Name = "a"`)},
		{"in a new list", "except A", shared + tests(`s.f.All()[0].Name = "a"`)},
		{"the new list itself", "parallel", shared + tests(`s.f.All()[0] = nil`)},
		{"to a callback", "except A", shared + tests(`s.f.Each(func(u *User) { u.Name = "a" })`)},
		{"to a generic callback", "except A", shared + tests(`each(s.f.All(), func(u *User) { u.Name = "a" })`)},
		{"through a pointer", "except A", shared + tests(`var u *User; s.f.Load(1, &u); u.Name = "a"`)},
		{"through an interface", "except A", repo + fixture("Getter", "new(Repo)") + tests(`u, _ := s.f.Get(1); u.Name = "a"`)},
		{"through a type switch", "except A", repo + fixture("any", "new(User)") + tests(`switch u := s.f.(type) { case *Repo: case *User: u.Name = "a" }`)},
		{"to the right caller", "parallel", repo + fixture("*User", "new(User)") + tests(`same(s.f); same(new(User)).Name = "a"`)},
		{"from another module", "except A", fixture("*httptest.Server", "httptest.NewServer(nil)") + tests(`s.f.Client().Timeout = 1`)},
		{"something new from there", "parallel", fixture("*http.Client", "new(http.Client)") + tests(`r, _ := s.f.Get(""); r.Header.Set("", ""); r.Body.Close()`)},
		{"from a sync.Map", "except A", repo + `type S struct{ suite.Suite; f *sync.Map }
			func (s *S) SetupSuite() { s.f = new(sync.Map); s.f.Store(1, new(User)) }` + tests(`u, _ := s.f.Load(1); u.(*User).Name = "a"`)},
	})
}

const service = `type Stats struct{ n int }
	func (st *Stats) Count() { st.n++ }
	type Service struct{ stats *Stats; calls int; all []*Stats; counter interface{ Count() } }
	func New(st *Stats) *Service { return &Service{stats: st} }
	func (v *Service) Do()       { v.stats.n++ }
	func (v *Service) Look() int { v.calls++; return v.stats.n }
	func (v *Service) Use(st *Stats) { v.stats = st }
	`

func TestSharedValuesInNewObjects(t *testing.T) {
	shared := service + fixture("*Stats", "new(Stats)")
	perTest := service + `type S struct{ suite.Suite; f *Stats; v *Service }
		func (s *S) SetupSuite() { s.f = new(Stats) }
		func (s *S) SetupTest()  `
	checkParallel(t, []parallelCase{
		{"in SetupTest", "sequential: TestA changes f", perTest + "{ s.v = &Service{stats: s.f} }" + tests("s.v.Do()")},
		{"only the new object changes", "parallel", perTest + "{ s.v = New(s.f) }" + tests("s.v.Look()")},
		{"both are new", "parallel", perTest + "{ s.f = new(Stats); s.v = New(s.f) }" + tests("s.v.Do()")},
		{"by a constructor", "except A", shared + tests("New(s.f).Do()", "New(new(Stats)).Do()")},
		{"by a setter", "except A", shared + tests("var v Service; v.Use(s.f); v.Do()")},
		{"by an option", "except A", shared + tests("v := new(Service); with(s.f)(v); v.Do()") +
			"func with(st *Stats) func(*Service) { return func(v *Service) { v.stats = st } }"},
		{"in a list", "except A", shared + tests("v := Service{all: []*Stats{s.f}}; v.all[0].Count()")},
		{"as variadic arguments", "except A", shared + tests("count(s.f)") + "func count(all ...*Stats) { all[0].n++ }"},
		{"as an interface", "except A", shared + tests("v := Service{counter: s.f}; v.counter.Count()")},
		{"embedded", "except A", shared + tests("var c interface{ Count() } = wrapper{s.f}; c.Count()") + "type wrapper struct{ *Stats }"},
		{"through a channel", "except A", shared + tests("c := make(chan *Stats, 1); c <- s.f; (<-c).Count()")},
		{"as a method value", "except A", shared + tests("run(s.f.Count)") + "func run(fn func()) { fn() }"},
		{"as a method expression", "except A", shared + tests("(*Stats).Count(s.f)")},
		{"by a test that has its own", "except B", shared + tests("s.f = new(Stats); s.f.Count()", "s.f = new(Stats); global.Count()") + "var global = new(Stats)"},
		{"given to Run", "except A", service + `type S struct{ suite.Suite; f *Stats }
			func run(t *testing.T, s *S) { suite.Run(t, s) }
			func TestS(t *testing.T)     { run(t, &S{f: new(Stats)}) }` + tests("s.f.Count()")},
		{"under two names", "except A B", service + `type S struct{ suite.Suite; f, other *Stats; v *Service }
			func (s *S) SetupSuite() { st := new(Stats); s.f = st; s.v = New(st); s.other = new(Stats) }` + tests("s.v.Do()", "s.Zero(s.f.n)", "s.Zero(s.other.n)")},
		{"under two package variables", "except A B", service + plain + "var st = new(Stats); var v = New(st)" + tests("v.Do()", "s.Zero(st.n)")},
		{"in a writer", "except A", fixture("*bytes.Buffer", "new(bytes.Buffer)") + tests(`log.New(s.f, "", 0).Print()`)},
	})
}

func TestClosuresWithState(t *testing.T) {
	const sequence = "func sequence() func() int { n := 0; return func() int { n++; return n } }\n"
	const fields = "type S struct{ suite.Suite; url string; stop func(); n int }\n"
	checkParallel(t, []parallelCase{
		{"from a helper", "except A B", sequence + fixture("func() int", "sequence()") + tests("s.f()", "s.f()")},
		{"one for each test", "parallel", sequence + plain + tests("sequence()()", "sequence()()")},
		{"in a package variable", "except A", sequence + plain + "var next = sequence()" + tests("next()")},
		{"in an object", "except A", sequence + "type IDs struct{ next func() int }\n" + fixture("*IDs", "&IDs{sequence()}") + tests("s.f.next()")},
		{"that holds a map", "except A", fixture("func()", "mark()") + tests("s.f()") + "func mark() func() { m := map[int]int{}; return func() { m[1]++ } }"},
		{"that only reads", "parallel", fixture("func() int", "fixed(1)") + tests("s.f()") + "func fixed(n int) func() int { return func() int { m := n; m++; return m } }"},
		{"a method value", "except A", service + fixture("func()", "new(Stats).Count") + tests("s.f()")},
		{"that changes a package variable", "except A B", plain + "var n int; var bump = func() { n++ }" + tests("bump()", "s.Zero(n)")},
		{"in a table for T.Run", "except A", plain + `var n int; var cases = []func(*testing.T){func(*testing.T) { n++ }}` + tests(`s.T().Run("", cases[0])`)},
		{"that only teardown calls", "parallel", fields + `func (s *S) SetupSuite() { b := new(bytes.Buffer); s.stop = func() { b.Reset() } }
			func (s *S) TearDownSuite() { s.stop() }`},
		{"that setup is done with", "parallel", fields + `func (s *S) SetupSuite() { n := 0; add := func() { n++ }; add(); sort.Slice(nil, func(int, int) bool { n++; return true }) }`},
		{"a handler", "sequential: a callback from SetupSuite changes n", fields + `
			func (s *S) SetupSuite() { httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { s.n++ })) }`},
		{"a handler from a helper", "sequential: a callback from serve changes hits", fields + `func (s *S) SetupSuite() { s.url = serve() }
			func serve() string { hits := 0; h := func(http.ResponseWriter, *http.Request) { hits++ }; return httptest.NewServer(http.HandlerFunc(h)).URL }`},
		{"a handler object", "sequential: the callback ServeHTTP changes its fake", fields + `func (s *S) SetupSuite() { httptest.NewServer(new(fake)) }
			type fake struct{ hits int }
			func (api *fake) ServeHTTP(http.ResponseWriter, *http.Request) { api.hits++ }`},
		{"a handler without state", "parallel", fields + `
			func (s *S) SetupSuite() { httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { w.Write(nil); r.Body.Close() })) }`},
		{"a timer", "sequential: changes n", fields + `func (s *S) SetupSuite() { n := 0; time.AfterFunc(0, func() { n++ }) }`},
	})
}

func TestGoroutinesFromSetupSuite(t *testing.T) {
	const worker = `type S struct{ suite.Suite; quit, gone chan bool; ticks int }
		func (s *S) TearDownSuite() { s.quit <- true; <-s.gone }
		func (s *S) loop()          { <-s.quit; s.ticks++; close(s.gone) }
		func (s *S) SetupSuite()    { s.quit, s.gone = make(chan bool), make(chan bool); go `
	checkParallel(t, []parallelCase{
		{"channels that no test touches", "parallel", worker + "func() { s.gone <- <-s.quit }() }"},
		{"in a method", "parallel", worker + "s.loop() }"},
		{"a test reads what it counts", "sequential: the goroutine loop changes ticks", worker + "s.loop() }" + tests("s.Zero(s.ticks)")},
		{"a test talks to it", "sequential: the goroutine loop changes quit", worker + "s.loop() }" + tests("s.quit <- true")},
	})
}

func TestValuesWithoutState(t *testing.T) {
	const meters = `type Meter interface{ Tick() }
		type deaf struct{}
		func (deaf) Tick() {}
		type tally struct{ n int }
		func (t *tally) Tick() { t.n++ }
		type scoped struct{ Meter }
		func quiet() Meter { return deaf{} }
		`
	const ticks = "\nfunc (s *S) TestA() { for _, m := range []Meter{M, new(tally)} { m.Tick() } }"
	checkParallel(t, []parallelCase{
		{"a literal", "parallel", meters + plain + "var M Meter = deaf{}" + ticks},
		{"from a function", "parallel", meters + plain + "var M = quiet()" + ticks},
		{"wrapped", "parallel", meters + plain + "var D = quiet(); var M Meter = &scoped{D}" + ticks},
		{"in a field", "parallel", meters + fixture("Meter", "quiet()") + tests("s.f.Tick(); Meter(new(tally)).Tick()")},
		{"with state", "except A", meters + plain + "var M Meter = new(tally)" + ticks},
		{"wrapped, with state", "except A", meters + plain + "var M Meter = scoped{new(tally)}" + ticks},
		{"assigned again", "except A", meters + plain + "var M Meter = deaf{}; func Set(m Meter) { M = m }" + ticks},
		{"filled by init", "except A", meters + plain + "var M = new(scoped); func init() { fill(M) }; func fill(to *scoped) { to.Meter = new(tally) }" + tests("M.Tick()")},
		{"built once", "parallel", meters + plain + "var M Meter; var once sync.Once" + tests("once.Do(func() { M = quiet() }); M.Tick()")},
		{"built once, with state", "except A", meters + plain + "var M = sync.OnceValue(func() Meter { return new(tally) })" + tests("M().Tick()")},
		{"swapped in once", "parallel", meters + plain + "var M atomic.Pointer[deaf]" + tests("M.CompareAndSwap(nil, new(deaf)); M.Load().Tick()")},
		{"swapped in once, with state", "except A", meters + plain + "var M atomic.Pointer[tally]" + tests("M.CompareAndSwap(nil, new(tally)); M.Load().Tick()")},
		{"a generator with a lock", "parallel", plain + "type locked struct{ mu sync.Mutex; rand.Source }; var R = rand.New(&locked{})" + tests("R.Int()")},
		{"and without", "except A", plain + "var R = rand.New(rand.NewSource(1))" + tests("R.Int()")},
		{"another module's", "except A", plain + "var W io.Writer = new(bytes.Buffer)" + tests("W.Write(nil)")},
		{"a stream", "parallel", plain + "var W io.Writer = io.Discard" + tests("W.Write(nil); fmt.Fprint(os.Stderr)")},
	})
}

func TestMemos(t *testing.T) {
	memo := func(body string) string {
		return plain + tests(`get("a", "b")`) + "var m sync.Map\nfunc get(k, other string) (any, error) { " + body + " }\n"
	}
	const loadThenStore = "if v, ok := m.Load(k); ok { return v, nil }; "
	const entry = "type entry struct{ once sync.Once; text string }"
	checkParallel(t, []parallelCase{
		{"LoadOrStore", "parallel", memo(`v, _ := m.LoadOrStore(k, strings.ToUpper(k)); return v, nil`)},
		{"Load then Store", "parallel", memo(loadThenStore + `v, err := strconv.Atoi(k); if err != nil { return nil, err }; m.Store(k, v); return v, nil`)},
		{"Store on a miss", "parallel", memo(`v, ok := m.Load(k); if !ok { v = len(k); m.Store(k, v) }; return v, nil`)},
		{"a key of two parts", "parallel", memo(`key := k + "/" + other; v, _ := m.LoadOrStore(key, len(k)*len(other)); return v, nil`)},
		{"with a Once", "parallel", memo(`v, _ := m.LoadOrStore(k, new(entry)); e := v.(*entry); e.once.Do(func() { e.text = k }); return e.text, nil`) + entry},
		{"in a field", "parallel", fixture("*cache", "new(cache)") + tests("s.f.get(1)") + `type cache struct{ m sync.Map; by int }
			func (c *cache) get(k int) any { v, _ := c.m.LoadOrStore(k, k*c.by); return v }`},
		{"that has a test of its own", "parallel", memo(`v, _ := m.LoadOrStore(k, k); return v, nil`) + `func TestMemo(*testing.T) { m.Load("") }`},
		{"a Once that uses more", "except A", memo(`v, _ := m.LoadOrStore(k, new(entry)); e := v.(*entry); e.once.Do(func() { e.text = other }); return e.text, nil`) + entry},
		{"entries that change", "except A", memo(`v, _ := m.LoadOrStore(k, new(entry)); v.(*entry).text = k; return nil, nil`) + entry},
		{"counters", "except A", memo(`v, _ := m.LoadOrStore(k, new(atomic.Int64)); return v.(*atomic.Int64).Add(1), nil`)},
		{"deleted from", "except A", memo(`v, _ := m.LoadOrStore(k, k); return v, nil`) + `func forget() { m.Delete("") }`},
		{"ranged over", "except A", memo(`v, _ := m.LoadOrStore(k, k); return v, nil`) + `func list() { m.Range(nil) }`},
		{"passed on", "except A", memo(`v, _ := m.LoadOrStore(k, k); return v, nil`) + `var p = &m`},
		{"logins", "except A", memo(`m.Store(k, true); return nil, nil`) + `func has(k string) bool { _, ok := m.Load(k); return ok }`},
		{"read elsewhere", "except A", memo(`v, _ := m.LoadOrStore(k, k); return v, nil`) + `func peek(k string) any { v, _ := m.Load(k); return v }`},
		{"the first wins", "except A", memo(`v, _ := m.LoadOrStore(k, other); return v, nil`)},
		{"the first decides", "except A", memo(loadThenStore + `v := 0; if other != "" { v = 1 }; m.Store(k, v); return v, nil`)},
		{"a hit is told", "except A", memo(`v, hit := m.LoadOrStore(k, k); return []any{v, hit}, nil`)},
		{"a hit is an error", "except A", memo(`if v, ok := m.Load(k); ok { return v, io.EOF }; m.Store(k, k); return k, nil`)},
		{"a token at random", "except A", memo(`v, _ := m.LoadOrStore(k, rand.Int()); return v, nil`)},
		{"another key", "except A", memo(loadThenStore + `m.Store(other, k); return k, nil`)},
	})
}

func TestFilesBehindFlags(t *testing.T) {
	const write = `os.WriteFile("testdata/"+s.T().Name(), nil, 0)`
	const flags = plain + `var update, always = flag.Bool("update", false, ""), flag.Bool("always", true, "")
		var bound bool
		func init() { flag.BoolVar(&bound, "bound", false, "") }
		func (s *S) save() { ` + write + ` }`
	checkParallel(t, []parallelCase{
		{"if", "parallel", flags + tests("if *update { "+write+" }", `os.ReadFile("testdata/a")`)},
		{"in a helper", "parallel", flags + tests("if bound && testing.Short() { s.save() }")},
		{"else", "parallel", flags + tests("if !*update { s.True(true) } else { s.save() }")},
		{"after a return", "parallel", flags + tests("if !*update { return }; s.save()")},
		{"or a variable", "parallel", flags + tests(`if *update || os.Getenv("UPDATE_GOLDEN") != "" { s.save() }`)},
		{"or anything else", "except A", flags + tests(`if *update || os.Getenv("CI") != "" { s.save() }`)},
		{"on by default", "except A", flags + tests("if *always { s.save() }")},
		{"without the flag", "except A", flags + tests("if !*update { s.save() }")},
		{"after the if", "except A", flags + tests("if *update { s.save() }; s.save()")},
		{"set by code", "except A", flags + "\nfunc force() { *update = true }" + tests("if *update { s.save() }")},
		{"other changes still count", "except A", flags + tests(`if *update { os.Setenv("A", "") }`)},
		{"a temporary directory is no excuse", "except A", flags + tests("s.T().TempDir(); s.save()")},
	})
}

func TestPaths(t *testing.T) {
	const save = "func save(dir string) { put(filepath.Join(dir, `a`)) }; func put(path string) { os.Create(path) }"
	checkParallel(t, []parallelCase{
		{"fixed, through parameters", "except A", plain + tests(`s.T().TempDir(); dir := "testdata"; save(dir)`) + save},
		{"temporary, through parameters", "parallel", plain + tests(`save(s.T().TempDir())`) + save},
		{"the suite's directory", "except A", fixture("string", "s.T().TempDir()") + tests(`s.T().TempDir(); save(s.f)`) + save},
		{"the test's", "parallel", "type S struct{ suite.Suite; dir string }; func (s *S) SetupTest() { s.dir = s.T().TempDir() }" + tests(`save(s.dir)`) + save},
	})
}

func TestStatementsInHooks(t *testing.T) {
	hook := func(body string) string {
		return `type S struct{ suite.Suite; db *sql.DB; tx *sql.Tx; name, once string }
			func (s *S) SetupSuite() { s.db, _ = sql.Open("", ""); s.once = fmt.Sprint(rand.Int()) }
			func (s *S) SetupTest()  { ` + body + " }\n"
	}
	const changes = "sequential: SetupTest runs a statement on db"
	checkParallel(t, []parallelCase{
		{"any text", changes, hook(`s.db.Exec("INSERT INTO users VALUES (1)")`)},
		{"text from a file", changes, hook(`b, _ := os.ReadFile(""); s.db.ExecContext(nil, string(b))`)},
		{"through a store", changes, hook(`store{s.db}.seed()`) + `type store struct{ db *sql.DB }; func (st store) seed() { st.db.Exec("") }`},
		{"through an interface", changes, hook(`seed(s.db)`) + `func seed(db interface{ Exec(string, ...any) (sql.Result, error) }) { db.Exec("") }`},
		{"on a connection", changes, hook(`c, _ := s.db.Conn(nil); c.ExecContext(nil, "")`)},
		{"prepared", changes, hook(`st, _ := s.db.Prepare(""); st.Exec()`)},
		{"a query that inserts", changes, hook(`s.db.QueryRow("INSERT INTO users DEFAULT VALUES RETURNING id")`)},
		{"a handle of its own", "sequential: runs a statement on a database", hook(`db, _ := sql.Open("", os.Getenv("DSN")); db.Exec(""); db.Close()`)},
		{"a database of its own", "parallel", hook(`db, _ := sql.Open("", ":memory:"); db.Exec(""); db, _ = sql.Open("", s.T().TempDir()); db.Exec("")`)},
		{"a query", "parallel", hook(`rows, _ := s.db.Query(""); rows.Close()`)},
		{"in a test", "parallel", hook("") + tests(`s.db.Exec("INSERT INTO users VALUES (1)")`)},
		{"a test empties a table", "except A", hook("") + tests(`s.db.Exec("DELETE FROM users")`)},
		{"or several", "except A", hook("") + tests(`s.db.Exec("truncate a, b cascade")`)},
		{"or one that it names later", "except A", hook("") + tests(`s.db.Exec("TRUNCATE " + os.Args[0])`)},
		{"words that are not SQL", "parallel", hook("") + tests(`s.db.Query("", "TRUNCATE", "truncate long names")`)},
		{"a test deletes its rows", "parallel", hook("") + tests(`s.db.Exec("DELETE FROM users WHERE id = 1")`)},
		{"SQL with no database", "parallel", plain + tests(`s.NotEmpty("DROP TABLE users")`)},
		{"in the test's transaction", "parallel", hook(`s.tx, _ = s.db.Begin(); s.tx.Exec("DELETE FROM users")`)},
		{"which is committed", "sequential: commits a transaction on db", hook(`tx, _ := s.db.Begin(); tx.Exec(""); tx.Commit()`)},
		{"in the suite's transaction", "sequential: runs a statement on f", fixture("*sql.Tx", "nil") + `func (s *S) SetupTest() { s.f.Exec("") }`},
		{"a schema named after the test", "parallel", hook(`s.name = s.T().Name(); s.db.Exec("CREATE SCHEMA " + s.name)`) +
			`func (s *S) TearDownTest() { s.db.Exec("DROP SCHEMA " + s.name + " CASCADE") }`},
		{"a database named at random", "parallel", hook(`q := fmt.Sprintf("create database %s;", random()); s.db.Exec(q)`) +
			`func random() string { return strconv.Itoa(rand.Int()) }`},
		{"by a helper", "parallel", hook(`drop(s.db, s.T().Name())`) + `func drop(db *sql.DB, name string) { db.Exec("DROP SCHEMA " + name) }`},
		{"a fixed schema", changes, hook(`s.db.Exec("CREATE SCHEMA test")`)},
		{"one name for the suite", changes, hook(`s.db.Exec("CREATE SCHEMA " + s.once)`)},
		{"and more", changes, hook(`s.db.Exec("CREATE SCHEMA " + s.T().Name() + "; SET search_path = a")`)},
		{"a row named after the test", changes, hook(`s.db.Exec("INSERT INTO users VALUES (?)", s.T().Name())`)},
		{"a handle of its own, to shared tables", "sequential: empties a table", plain + `func (s *S) SetupTest() { db, _ := sql.Open("", ""); db.Exec("TRUNCATE users") }`},
	})
}

func TestSuitesThatHaveMoved(t *testing.T) {
	const moved = `type G struct{ calls int; names map[int]int }
		type S struct{ suite.Suite[S, G]; n int }
		func (s *S) TestIdle() {}`
	checkVerdicts(t, source.Parasuite, parallelVerdict, []parallelCase{
		{"a field of G", "except A B", moved + tests("s.G().calls++", "s.Zero(s.G().calls)", "s.Zero(s.G().names[1])")},
		{"G by another name", "except A", moved + tests("g := s.G(); g.calls++")},
		{"the parent", "except A", moved + tests("s.Parent().n++")},
		{"its own instance", "parallel", moved + tests("s.n++", "s.n++")},
	})
}

func TestFieldsOfOneTest(t *testing.T) {
	const steps = "type S struct{ suite.Suite; n int }\nfunc (s *S) TestIdle() {}\n"
	const reset = "func (s *S) SetupTest() { s.n = 0 }"
	const walk = `s.Run("", func() { s.n++ }); s.Equal(1, s.n)`
	verdict := func(s *plan.Suite) string {
		for _, f := range s.PerTest {
			return fmt.Sprint(parallelVerdict(s), ", ", f.Var.Name(), " from ", f.MadeIn[0].Name, " of ", len(f.MadeIn))
		}
		return parallelVerdict(s)
	}
	checkVerdicts(t, source.Testify, verdict, []parallelCase{
		{"reset by a hook", "parallel, n from SetupTest of 1", steps + reset + tests(walk, walk)},
		{"used by one test", "parallel, n from TestA of 1", steps + tests(walk)},
		{"reset by each test", "parallel, n from TestA of 2", steps + tests("s.n = 0; "+walk, "s.n = 0; "+walk)},
		{"not by all", "except A B", steps + tests("s.n = 0; "+walk, walk)},
		{"perhaps reset", "sequential: SetupTest changes n", steps + "func (s *S) SetupTest() { if testing.Short() { s.n = 0 } }" + tests(walk)},
		{"read after the tests", "sequential: SetupTest changes n", steps + reset + tests(walk) + "func (s *S) TearDownSuite() { s.Zero(s.n) }"},
		{"the hook is called again", "sequential: SetupTest changes n", steps + reset + tests(`s.Run("", func() { s.SetupTest() }); s.Zero(s.n)`)},
		{"it gains nothing", "sequential: SetupTest calls os.Clearenv", steps + `func (s *S) SetupTest() { s.n = 0; os.Clearenv() }` + tests(walk)},
	})
}

func TestOverrides(t *testing.T) {
	const clock = plain + `type Clock struct{ zone string }
		var state struct{ frozen *Clock }
		func Freeze(c *Clock) { state.frozen = c }
		func Thaw()           { state.frozen = nil }
		func Now() *Clock     { if state.frozen != nil { return state.frozen }; return new(Clock) }
		func (s *S) TestA()   { Now().zone = "UTC" }
		`
	checkParallel(t, []parallelCase{
		{"cleared by the test that sets it", "parallel", clock + "func TestZ(*testing.T) { Freeze(new(Clock)); defer Thaw() }"},
		{"left set", "except A", clock + "func TestZ(*testing.T) { Freeze(new(Clock)) }"},
		{"set by TestMain", "except A", clock + "func TestMain(*testing.M) { Freeze(new(Clock)); defer Thaw() }"},
		{"set for the suite", "except A", clock + "func (s *S) SetupSuite() { Freeze(new(Clock)) }; func (s *S) TearDownSuite() { Thaw() }"},
	})
}

const server = `var hits int; var srv *httptest.Server
	func TestMain(m *testing.M) { srv = httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { hits++ })); m.Run() }`

func TestChangesByOtherModules(t *testing.T) {
	const transport = `type RT struct{ last string }
		func (r *RT) RoundTrip(q *http.Request) (*http.Response, error) { r.last = q.Host; return nil, nil }
		type S struct{ suite.Suite; rt *RT; c *http.Client }
		func (s *S) SetupSuite() { s.rt = new(RT); s.c = &http.Client{Transport: s.rt} }`
	const logger = `type S struct{ suite.Suite; buf *bytes.Buffer; log *slog.Logger }
		func (s *S) SetupSuite() { s.buf = new(bytes.Buffer); s.log = slog.New(slog.NewTextHandler(s.buf, nil)) }`
	const cancel = `type S struct{ suite.Suite; ctx context.Context; cancel context.CancelFunc }
		func (s *S) SetupSuite() { s.ctx, s.cancel = context.WithCancel(nil) }`
	const noticed = "sequential: any other test may notice"
	checkParallel(t, []parallelCase{
		{"a fake transport", "except A B", transport + tests(`s.c.Get("")`, "s.Empty(s.rt.last)")},
		{"a log's buffer", "except A B", logger + tests(`s.log.Info("")`, "s.Empty(s.buf.String())")},
		{"which is only read", "parallel", logger + tests("s.Empty(s.buf.String())")},
		{"a log to a stream", "parallel", fixture("*slog.Logger", "slog.New(slog.NewTextHandler(os.Stderr, nil))") + tests(`s.f.Info("")`)},
		{"a server from TestMain", "sequential: a callback from TestMain changes the package variable hits", plain + server + tests("http.Get(srv.URL)")},
		{"which the suite does not use", "parallel", plain + server},
		{"Sort", "except A", fixture("[]int", "nil") + tests("sort.Sort(sort.IntSlice(s.f))")},
		{"Read", "except A", fixture("[]byte", "nil") + tests(`strings.NewReader("").Read(s.f)`, "bytes.NewReader(nil).WriteTo(nil)")},
		{"spare capacity", "except A", fixture("[]int", "make([]int, 0, 8)") + tests("_ = append(s.f, 1)")},
		{"clipped", "parallel", fixture("[]int", "make([]int, 0, 8)") + tests("_ = append(slices.Clip(s.f), 1)")},
		{"none to spare", "parallel", fixture("[]int", "[]int{1}") + tests("_ = append(s.f, 1)")},
		{"a cancelled context", noticed, cancel + tests("s.NoError(s.ctx.Err())", "s.cancel()")},
		{"a stopped server", noticed, fixture("*http.Server", "new(http.Server)") + tests("defer s.f.Shutdown(nil)")},
		{"a flag", noticed, plain + tests(`flag.Set("v", "true")`)},
		{"their variable", noticed, plain + tests("time.Local = time.UTC")},
		{"a method of a field in G", "except A B", "type S struct{ suite.Suite; at time.Time }" + tests("s.at.GobDecode(nil)", "s.Zero(s.at)")},
		{"a reader fills its argument", "except A", plain + "var buf []byte" + tests("io.Reader(new(bytes.Buffer)).Read(buf)")},
		{"a parser does not", "parallel", plain + "var buf []byte; type P interface{ Read([]byte) error }" + tests("var p P; p.Read(buf)")},
		{"a T by another name", "except A", plain + tests("env(s.T())") + `func env(t interface{ Setenv(k, v string) }) { t.Setenv("A", "") }`},
	})
}
