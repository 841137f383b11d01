package plan_test

import (
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

// The tests in this file have suites that share something by a roundabout way.
// Reading need not follow it all the way, but must not take them for parallel.

const config = `type Config struct{ Name string; Labels map[string]string; Next *Config }
	func (c *Config) Rename() { c.Name = "a" }
	func (c *Config) Label()  { c.Labels["a"] = "b" }
	func (c Config) Relabel() { c.Labels["a"] = "b" }
	`

func TestCopiedStructs(t *testing.T) {
	byValue, byPointer := config+fixture("Config", "Config{}"), config+fixture("*Config", "new(Config)")
	checkParallel(t, []parallelCase{
		{"a map in the copy", "sequential", byValue + tests(`c := s.f; c.Labels["a"] = "b"`)},
		{"a pointer in the copy", "sequential", byValue + tests(`c := s.f; c.Next.Name = "a"`)},
		{"a method of the copy", "sequential", byValue + tests(`c := s.f; c.Label()`)},
		{"a value receiver", "sequential", byValue + tests(`s.f.Relabel()`)},
		{"a parameter", "sequential", byValue + tests(`label(s.f)`) + `func label(c Config) { delete(c.Labels, "a") }`},
		{"a copy through a pointer", "sequential", byPointer + tests(`c := *s.f; c.Label()`)},
		{"a shallow clone", "sequential", byPointer + tests(`clone(s.f).Label()`) + `func clone(c *Config) *Config { d := *c; return &d }`},
		{"an element", "sequential", config + fixture("[]Config", "nil") + tests(`for _, c := range s.f { c.Labels["a"] = "" }`)},
		{"what that holds", "sequential", config + fixture("map[int]*Config", "nil") + tests(`maps.Clone(s.f)[1].Rename()`)},
		{"a package variable", "sequential", config + plain + "var base Config" + tests(`c := base; c.Labels["a"] = ""`)},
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
		{"one of two results", "sequential", shared + tests(`u, _ := s.f.Get(1); u.Name = "a"`)},
		{"and its reader", "sequential", shared + tests(`u, _ := s.f.Get(1); u.Name = "a"`, `s.Len(s.f.All(), 1)`)},
		{"a copy", "parallel", shared + tests(`s.f.Copy(1).Name = "a"`)},
		{"in a new list", "sequential", shared + tests(`s.f.All()[0].Name = "a"`)},
		{"to a callback", "sequential", shared + tests(`s.f.Each(func(u *User) { u.Name = "a" })`)},
		{"to a generic callback", "sequential", shared + tests(`each(s.f.All(), func(u *User) { u.Name = "a" })`)},
		{"through a pointer", "sequential", shared + tests(`var u *User; s.f.Load(1, &u); u.Name = "a"`)},
		{"through an interface", "sequential", repo + fixture("Getter", "new(Repo)") + tests(`u, _ := s.f.Get(1); u.Name = "a"`)},
		{"through a type switch", "sequential", repo + fixture("any", "new(User)") + tests(`switch u := s.f.(type) { case *Repo: case *User: u.Name = "a" }`)},
		{"from another module", "sequential", fixture("*httptest.Server", "httptest.NewServer(nil)") + tests(`s.f.Client().Timeout = 1`)},
		{"from a sync.Map", "sequential", repo + `type S struct{ suite.Suite; f *sync.Map }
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
		{"in SetupTest", "sequential", perTest + "{ s.v = &Service{stats: s.f} }" + tests("s.v.Do()")},
		{"both are new", "parallel", perTest + "{ s.f = new(Stats); s.v = New(s.f) }" + tests("s.v.Do()")},
		{"by a constructor", "sequential", shared + tests("New(s.f).Do()", "New(new(Stats)).Do()")},
		{"by a setter", "sequential", shared + tests("var v Service; v.Use(s.f); v.Do()")},
		{"by an option", "sequential", shared + tests("v := new(Service); with(s.f)(v); v.Do()") +
			"func with(st *Stats) func(*Service) { return func(v *Service) { v.stats = st } }"},
		{"in a list", "sequential", shared + tests("v := Service{all: []*Stats{s.f}}; v.all[0].Count()")},
		{"as variadic arguments", "sequential", shared + tests("count(s.f)") + "func count(all ...*Stats) { all[0].n++ }"},
		{"as an interface", "sequential", shared + tests("v := Service{counter: s.f}; v.counter.Count()")},
		{"embedded", "sequential", shared + tests("var c interface{ Count() } = wrapper{s.f}; c.Count()") + "type wrapper struct{ *Stats }"},
		{"through a channel", "sequential", shared + tests("c := make(chan *Stats, 1); c <- s.f; (<-c).Count()")},
		{"as a method value", "sequential", shared + tests("run(s.f.Count)") + "func run(fn func()) { fn() }"},
		{"as a method expression", "sequential", shared + tests("(*Stats).Count(s.f)")},
		{"by a test that has its own", "sequential", shared + tests("s.f = new(Stats); s.f.Count()", "s.f = new(Stats); global.Count()") + "var global = new(Stats)"},
		{"given to Run", "sequential", service + `type S struct{ suite.Suite; f *Stats }
			func run(t *testing.T, s *S) { suite.Run(t, s) }
			func TestS(t *testing.T)     { run(t, &S{f: new(Stats)}) }` + tests("s.f.Count()")},
		{"under two names", "sequential", service + `type S struct{ suite.Suite; f, other *Stats; v *Service }
			func (s *S) SetupSuite() { st := new(Stats); s.f = st; s.v = New(st); s.other = new(Stats) }` + tests("s.v.Do()", "s.Zero(s.f.n)", "s.Zero(s.other.n)")},
		{"under two package variables", "sequential", service + plain + "var st = new(Stats); var v = New(st)" + tests("v.Do()", "s.Zero(st.n)")},
		{"in a writer", "sequential", fixture("*bytes.Buffer", "new(bytes.Buffer)") + tests(`log.New(s.f, "", 0).Print()`)},
	})
}

func TestClosuresWithState(t *testing.T) {
	const sequence = "func sequence() func() int { n := 0; return func() int { n++; return n } }\n"
	const fields = "type S struct{ suite.Suite; url string; stop func(); n int }\n"
	checkParallel(t, []parallelCase{
		{"from a helper", "sequential", sequence + fixture("func() int", "sequence()") + tests("s.f()", "s.f()")},
		{"one for each test", "parallel", sequence + plain + tests("sequence()()", "sequence()()")},
		{"in a package variable", "sequential", sequence + plain + "var next = sequence()" + tests("next()")},
		{"in an object", "sequential", sequence + "type IDs struct{ next func() int }\n" + fixture("*IDs", "&IDs{sequence()}") + tests("s.f.next()")},
		{"that holds a map", "sequential", fixture("func()", "mark()") + tests("s.f()") + "func mark() func() { m := map[int]int{}; return func() { m[1]++ } }"},
		{"a method value", "sequential", service + fixture("func()", "new(Stats).Count") + tests("s.f()")},
		{"that changes a package variable", "sequential", plain + "var n int; var bump = func() { n++ }" + tests("bump()", "s.Zero(n)")},
		{"in a table for T.Run", "sequential", plain + `var n int; var cases = []func(*testing.T){func(*testing.T) { n++ }}` + tests(`s.T().Run("", cases[0])`)},
		{"that only teardown calls", "parallel", fields + `func (s *S) SetupSuite() { b := new(bytes.Buffer); s.stop = func() { b.Reset() } }
			func (s *S) TearDownSuite() { s.stop() }`},
		{"that setup is done with", "parallel", fields + `func (s *S) SetupSuite() { n := 0; add := func() { n++ }; add(); sort.Slice(nil, func(int, int) bool { n++; return true }) }`},
		{"a handler", "sequential", fields + `
			func (s *S) SetupSuite() { httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { s.n++ })) }`},
		{"a handler from a helper", "sequential", fields + `func (s *S) SetupSuite() { s.url = serve() }
			func serve() string { hits := 0; h := func(http.ResponseWriter, *http.Request) { hits++ }; return httptest.NewServer(http.HandlerFunc(h)).URL }`},
		{"a handler object", "sequential", fields + `func (s *S) SetupSuite() { httptest.NewServer(new(fake)) }
			type fake struct{ hits int }
			func (api *fake) ServeHTTP(http.ResponseWriter, *http.Request) { api.hits++ }`},
		{"a timer", "sequential", fields + `func (s *S) SetupSuite() { n := 0; time.AfterFunc(0, func() { n++ }) }`},
	})
}

func TestGoroutinesFromSetupSuite(t *testing.T) {
	const worker = `type S struct{ suite.Suite; quit, gone chan bool; ticks int }
		func (s *S) TearDownSuite() { s.quit <- true; <-s.gone }
		func (s *S) loop()          { <-s.quit; s.ticks++; close(s.gone) }
		func (s *S) SetupSuite()    { s.quit, s.gone = make(chan bool), make(chan bool); go `
	checkParallel(t, []parallelCase{
		{"a test reads what it counts", "sequential", worker + "s.loop() }" + tests("s.Zero(s.ticks)")},
		{"a test talks to it", "sequential", worker + "s.loop() }" + tests("s.quit <- true")},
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
		{"with state", "sequential", meters + plain + "var M Meter = new(tally)" + ticks},
		{"wrapped, with state", "sequential", meters + plain + "var M Meter = scoped{new(tally)}" + ticks},
		{"assigned again", "sequential", meters + plain + "var M Meter = deaf{}; func Set(m Meter) { M = m }" + ticks},
		{"filled by init", "sequential", meters + plain + "var M = new(scoped); func init() { fill(M) }; func fill(to *scoped) { to.Meter = new(tally) }" + tests("M.Tick()")},
		{"built once, with state", "sequential", meters + plain + "var M = sync.OnceValue(func() Meter { return new(tally) })" + tests("M().Tick()")},
		{"swapped in once, with state", "sequential", meters + plain + "var M atomic.Pointer[tally]" + tests("M.CompareAndSwap(nil, new(tally)); M.Load().Tick()")},
		{"and without", "sequential", plain + "var R = rand.New(rand.NewSource(1))" + tests("R.Int()")},
		{"another module's", "sequential", plain + "var W io.Writer = new(bytes.Buffer)" + tests("W.Write(nil)")},
	})
}

func TestMemos(t *testing.T) {
	memo := func(body string) string {
		return plain + tests(`get("a", "b")`) + "var m sync.Map\nfunc get(k, other string) (any, error) { " + body + " }\n"
	}
	const loadThenStore = "if v, ok := m.Load(k); ok { return v, nil }; "
	const entry = "type entry struct{ once sync.Once; text string }"
	checkParallel(t, []parallelCase{
		{"a Once that uses more", "sequential", memo(`v, _ := m.LoadOrStore(k, new(entry)); e := v.(*entry); e.once.Do(func() { e.text = other }); return e.text, nil`) + entry},
		{"entries that change", "sequential", memo(`v, _ := m.LoadOrStore(k, new(entry)); v.(*entry).text = k; return nil, nil`) + entry},
		{"counters", "sequential", memo(`v, _ := m.LoadOrStore(k, new(atomic.Int64)); return v.(*atomic.Int64).Add(1), nil`)},
		{"deleted from", "sequential", memo(`v, _ := m.LoadOrStore(k, k); return v, nil`) + `func forget() { m.Delete("") }`},
		{"ranged over", "sequential", memo(`v, _ := m.LoadOrStore(k, k); return v, nil`) + `func list() { m.Range(nil) }`},
		{"passed on", "sequential", memo(`v, _ := m.LoadOrStore(k, k); return v, nil`) + `var p = &m`},
		{"logins", "sequential", memo(`m.Store(k, true); return nil, nil`) + `func has(k string) bool { _, ok := m.Load(k); return ok }`},
		{"read elsewhere", "sequential", memo(`v, _ := m.LoadOrStore(k, k); return v, nil`) + `func peek(k string) any { v, _ := m.Load(k); return v }`},
		{"the first wins", "sequential", memo(`v, _ := m.LoadOrStore(k, other); return v, nil`)},
		{"the first decides", "sequential", memo(loadThenStore + `v := 0; if other != "" { v = 1 }; m.Store(k, v); return v, nil`)},
		{"a hit is told", "sequential", memo(`v, hit := m.LoadOrStore(k, k); return []any{v, hit}, nil`)},
		{"a hit is an error", "sequential", memo(`if v, ok := m.Load(k); ok { return v, io.EOF }; m.Store(k, k); return k, nil`)},
		{"a token at random", "sequential", memo(`v, _ := m.LoadOrStore(k, rand.Int()); return v, nil`)},
		{"another key", "sequential", memo(loadThenStore + `m.Store(other, k); return k, nil`)},
	})
}

func TestFilesBehindFlags(t *testing.T) {
	const write = `os.WriteFile("testdata/"+s.T().Name(), nil, 0)`
	const flags = plain + `var update, always = flag.Bool("update", false, ""), flag.Bool("always", true, "")
		var bound bool
		func init() { flag.BoolVar(&bound, "bound", false, "") }
		func (s *S) save() { ` + write + ` }`
	checkParallel(t, []parallelCase{
		{"or anything else", "sequential", flags + tests(`if *update || os.Getenv("CI") != "" { s.save() }`)},
		{"on by default", "sequential", flags + tests("if *always { s.save() }")},
		{"without the flag", "sequential", flags + tests("if !*update { s.save() }")},
		{"after the if", "sequential", flags + tests("if *update { s.save() }; s.save()")},
		{"set by code", "sequential", flags + "\nfunc force() { *update = true }" + tests("if *update { s.save() }")},
		{"other changes still count", "sequential", flags + tests(`if *update { os.Setenv("A", "") }`)},
		{"a temporary directory is no excuse", "sequential", flags + tests("s.T().TempDir(); s.save()")},
	})
}

func TestPaths(t *testing.T) {
	const save = "func save(dir string) { put(filepath.Join(dir, `a`)) }; func put(path string) { os.Create(path) }"
	checkParallel(t, []parallelCase{
		{"temporary, through parameters", "parallel", plain + tests(`save(s.T().TempDir())`) + save},
		{"the suite's directory", "sequential", fixture("string", "s.T().TempDir()") + tests(`s.T().TempDir(); save(s.f)`) + save},
		{"the test's", "parallel", "type S struct{ suite.Suite; dir string }; func (s *S) SetupTest() { s.dir = s.T().TempDir() }" + tests(`save(s.dir)`) + save},
	})
}

func TestStatementsInHooks(t *testing.T) {
	hook := func(body string) string {
		return `type S struct{ suite.Suite; db *sql.DB; tx *sql.Tx; name, once string }
			func (s *S) SetupSuite() { s.db, _ = sql.Open("", ""); s.once = fmt.Sprint(rand.Int()) }
			func (s *S) SetupTest()  { ` + body + " }\n"
	}
	checkParallel(t, []parallelCase{
		{"any text", "sequential", hook(`s.db.Exec("INSERT INTO users VALUES (1)")`)},
		{"text from a file", "sequential", hook(`b, _ := os.ReadFile(""); s.db.ExecContext(nil, string(b))`)},
		{"through a store", "sequential", hook(`store{s.db}.seed()`) + `type store struct{ db *sql.DB }; func (st store) seed() { st.db.Exec("") }`},
		{"through an interface", "sequential", hook(`seed(s.db)`) + `func seed(db interface{ Exec(string, ...any) (sql.Result, error) }) { db.Exec("") }`},
		{"on a connection", "sequential", hook(`c, _ := s.db.Conn(nil); c.ExecContext(nil, "")`)},
		{"prepared", "sequential", hook(`st, _ := s.db.Prepare(""); st.Exec()`)},
		{"a query that inserts", "sequential", hook(`s.db.QueryRow("INSERT INTO users DEFAULT VALUES RETURNING id")`)},
		{"a handle of its own", "sequential", hook(`db, _ := sql.Open("", os.Getenv("DSN")); db.Exec(""); db.Close()`)},
		{"a database of its own", "parallel", hook(`db, _ := sql.Open("", ":memory:"); db.Exec(""); db, _ = sql.Open("", s.T().TempDir()); db.Exec("")`)},
		{"a test empties a table", "sequential", hook("") + tests(`s.db.Exec("DELETE FROM users")`)},
		{"or several", "sequential", hook("") + tests(`s.db.Exec("truncate a, b cascade")`)},
		{"or one that it names later", "sequential", hook("") + tests(`s.db.Exec("TRUNCATE " + os.Args[0])`)},
		{"SQL with no database", "parallel", plain + tests(`s.NotEmpty("DROP TABLE users")`)},
		{"which is committed", "sequential", hook(`tx, _ := s.db.Begin(); tx.Exec(""); tx.Commit()`)},
		{"in the suite's transaction", "sequential", fixture("*sql.Tx", "nil") + `func (s *S) SetupTest() { s.f.Exec("") }`},
		{"a fixed schema", "sequential", hook(`s.db.Exec("CREATE SCHEMA test")`)},
		{"one name for the suite", "sequential", hook(`s.db.Exec("CREATE SCHEMA " + s.once)`)},
		{"and more", "sequential", hook(`s.db.Exec("CREATE SCHEMA " + s.T().Name() + "; SET search_path = a")`)},
		{"a row named after the test", "sequential", hook(`s.db.Exec("INSERT INTO users VALUES (?)", s.T().Name())`)},
		{"a handle of its own, to shared tables", "sequential", plain + `func (s *S) SetupTest() { db, _ := sql.Open("", ""); db.Exec("TRUNCATE users") }`},
	})
}

func TestSuitesThatHaveMoved(t *testing.T) {
	const moved = `type G struct{ calls int; names map[int]int }
		type S struct{ suite.Suite[S, G]; n int }
		func (s *S) TestIdle() {}`
	checkVerdicts(t, source.Parasuite, parallelVerdict, []parallelCase{
		{"a field of G", "sequential", moved + tests("s.G().calls++", "s.Zero(s.G().calls)", "s.Zero(s.G().names[1])")},
		{"G by another name", "sequential", moved + tests("g := s.G(); g.calls++")},
		{"the parent", "sequential", moved + tests("s.Parent().n++")},
		{"its own instance", "parallel", moved + tests("s.n++", "s.n++")},
	})
}

func TestFieldsOfOneTest(t *testing.T) {
	const steps = "type S struct{ suite.Suite; n int }\n"
	const reset = "func (s *S) SetupTest() { s.n = 0 }"
	const walk = `s.Run("", func() { s.n++ }); s.Equal(1, s.n)`
	checkParallel(t, []parallelCase{
		{"reset by a hook", "sequential", steps + reset + tests(walk, walk)},
		{"used by one test", "sequential", steps + tests(walk)},
		{"reset by each test", "sequential", steps + tests("s.n = 0; "+walk, "s.n = 0; "+walk)},
		{"not by all", "sequential", steps + tests("s.n = 0; "+walk, walk)},
		{"perhaps reset", "sequential: SetupTest changes n", steps + "func (s *S) SetupTest() { if testing.Short() { s.n = 0 } }" + tests(walk)},
		{"read after the tests", "sequential: SetupTest changes n", steps + reset + tests(walk) + "func (s *S) TearDownSuite() { s.Zero(s.n) }"},
		{"the hook is called again", "sequential: SetupTest changes n", steps + reset + tests(`s.Run("", func() { s.SetupTest() }); s.Zero(s.n)`)},
		{"it gains nothing", "sequential", steps + `func (s *S) SetupTest() { s.n = 0; os.Clearenv() }` + tests(walk)},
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
		{"left set", "sequential", clock + "func TestZ(*testing.T) { Freeze(new(Clock)) }"},
		{"set by TestMain", "sequential", clock + "func TestMain(*testing.M) { Freeze(new(Clock)); defer Thaw() }"},
		{"set for the suite", "sequential", clock + "func (s *S) SetupSuite() { Freeze(new(Clock)) }; func (s *S) TearDownSuite() { Thaw() }"},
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
	checkParallel(t, []parallelCase{
		{"a fake transport", "sequential", transport + tests(`s.c.Get("")`, "s.Empty(s.rt.last)")},
		{"a log's buffer", "sequential", logger + tests(`s.log.Info("")`, "s.Empty(s.buf.String())")},
		{"a server from TestMain", "sequential", plain + server + tests("http.Get(srv.URL)")},
		{"Sort", "sequential", fixture("[]int", "nil") + tests("sort.Sort(sort.IntSlice(s.f))")},
		{"Read", "sequential", fixture("[]byte", "nil") + tests(`strings.NewReader("").Read(s.f)`, "bytes.NewReader(nil).WriteTo(nil)")},
		{"spare capacity", "sequential", fixture("[]int", "make([]int, 0, 8)") + tests("_ = append(s.f, 1)")},
		{"a cancelled context", "sequential", cancel + tests("s.NoError(s.ctx.Err())", "s.cancel()")},
		{"a stopped server", "sequential", fixture("*http.Server", "new(http.Server)") + tests("defer s.f.Shutdown(nil)")},
		{"a flag", "sequential", plain + tests(`flag.Set("v", "true")`)},
		{"their variable", "sequential", plain + tests("time.Local = time.UTC")},
		{"a method of a field in G", "sequential", "type S struct{ suite.Suite; at time.Time }" + tests("s.at.GobDecode(nil)", "s.Zero(s.at)")},
		{"a reader fills its argument", "sequential", plain + "var buf []byte" + tests("io.Reader(new(bytes.Buffer)).Read(buf)")},
		{"a T by another name", "sequential", plain + tests("env(s.T())") + `func env(t interface{ Setenv(k, v string) }) { t.Setenv("A", "") }`},
	})
}
