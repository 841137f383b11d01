package reach

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

// graphOf returns the function f of a snippet, and what it may run.
func graphOf(t *testing.T, snippet string) (*Func, *Graph) {
	t.Helper()
	prog := source.Testify(t, snippet).Program
	ix := NewIndex(prog, facts.New(prog))
	f := ix.Func(prog.Packages[0].Types.Scope().Lookup("f"))
	return f, ix.Graph([]*Func{f}, 0)
}

func TestAccess(t *testing.T) {
	const types = `type Config struct{ Name string; Labels map[string]string; Next *Config }
		func (c *Config) Rename()      { c.Name = "a" }
		func (c Config) Relabel()      { c.Labels["a"] = "b" }
		func (c Config) Renamed() bool { c.Name = "a"; return true }
		func (c *Config) Title() string { return c.Next.Name }
		func (c *Config) Self() *Config { return c }
		func read(c *Config)  { println(c.Name) }
		func ping(c *Config)  { pong(c); c.Name = "" }
		func pong(c *Config)  { pang(c) }
		func pang(c *Config)  { ping(c) }
		var other *Config
		`
	for _, tc := range []struct {
		typ, code string
		want      Access
	}{
		{"int", "println(v + 1)", Looked},
		{"int", "v = 1", Assigned},
		{"int", "v++", Changed},
		{"int", "v = v + 1", Changed},
		{"int", "p := &v; *p = 1", Changed},
		{"int32", "atomic.AddInt32(&v, 1)", Changed},
		{"atomic.Int32", "v.Add(1)", Changed},
		{"atomic.Int32", "v.Load()", Asked},
		{"sync.Mutex", "v.Lock()", Looked},
		{"error", "errors.Join(v)", Looked},
		{"time.Time", "v.GobDecode(nil)", Handed},
		{"map[int]string", "for k, s := range v { println(k, s, len(v), v[1]) }", Looked},
		{"map[int]string", "delete(v, 1)", Changed},
		{"[]int", "_ = append(v, 1)", Handed},
		{"[]int", "sort.Sort(sort.IntSlice(v))", Changed},
		{"[]int", "assert.Empty(nil, v)", Looked},
		{"chan int", "<-v", Changed},
		{"func()", "v()", Handed},
		{"io.Writer", "fmt.Fprint(v)", Changed},
		{"io.Reader", "v.Read(nil)", Handed},
		{"*slog.Logger", `v.With().Info("")`, Asked},
		{"*rand.Rand", "v.Int()", Changed},
		{"*sync.Map", "v.Load(1)", Handed},
		{"Config", `c := v; c.Name = "a"; c.Labels = nil`, Looked},
		{"Config", `c := v; c.Labels["a"] = "b"`, Changed},
		{"Config", "v.Relabel()", Changed},
		{"Config", "v.Renamed()", Looked},
		{"Config", "json.Unmarshal(nil, &v)", Changed},
		{"[]Config", `for _, c := range v { c.Next.Name = "" }`, Changed},
		{"*Config", "v.Title(); read(v)", Looked},
		{"*Config", "v.Next.Rename()", Changed},
		{"*Config", "v.Self()", Handed},
		{"*Config", "other = v", Handed},
		{"*Config", "_ = Config{Next: v}", Handed},
		{"*Config", "(*Config).Rename(v)", Handed},
		{"*Config", "ping(other); pang(v)", Changed},
		{"any", "switch c := v.(type) { case int: case *Config: c.Rename() }", Changed},
	} {
		_, g := graphOf(t, fmt.Sprintf("%svar v %s; func f() { %s }", types, tc.typ, tc.code))
		got := Access(-1)
		for _, d := range g.Deeds(func(d *Deed) bool { return d.Target.Name == "v" }) {
			got = max(got, d.Access)
		}
		if got != tc.want {
			t.Errorf("var v %s; %s: got access %d, want %d", tc.typ, tc.code, got, tc.want)
		}
	}
}

func TestKinds(t *testing.T) {
	for _, tc := range []struct {
		code string
		want []Kind
	}{
		{`os.Setenv("A", "")`, []Kind{UseEnv}},
		{`t.Setenv("A", "")`, []Kind{NeedSequence}},
		{`log.SetOutput(nil); http.SetCookie(nil, nil)`, []Kind{ChangeProcess}},
		{`new(os.Process).Signal(nil)`, []Kind{ChangeProcess}},
		{`time.Local = time.UTC; os.Stderr.Write(nil)`, []Kind{UseGlobal}},
		{`net.Listen("tcp", "127.0.0.1:0")`, []Kind{Serve}},
		{`net.Listen("tcp", t.Name())`, []Kind{Serve, UnknownPort}},
		{`port := 8080; net.Listen("tcp", fmt.Sprintf(":%d", port))`, []Kind{FixedPort}},
		{`http.Get("http://localhost:8080/a")`, []Kind{UseDefaultClient, FixedPort}},
		{`t.Run("localhost:8080", nil); httptest.NewRequest("PUT", "//localhost:80", nil)`, []Kind{Post}},
		{`os.Create(filepath.Join(os.TempDir(), "a"))`, []Kind{UseFile}},
		{`os.Create(t.TempDir() + "/a"); os.ReadFile(t.Name())`, []Kind{WriteFile, MakeTemp}},
		{`db, _ := sql.Open("", ":memory:"); db.Ping()`, []Kind{Database, FakeDatabase, Database}},
		{`sql.Open("postgres", "dbname=mockapp")`, []Kind{Database}},
		{`go exec.Command("").Run()`, []Kind{Background, Command}},
	} {
		_, g := graphOf(t, "func f(t *testing.T) { "+tc.code+" }")
		var got []Kind
		for _, d := range g.deeds {
			got = append(got, d.Kind)
		}
		if fmt.Sprint(got) != fmt.Sprint(tc.want) {
			t.Errorf("%s: got kinds %v, want %v", tc.code, got, tc.want)
		}
	}
}

func TestRoutes(t *testing.T) {
	const declarations = `func act() { os.Chdir("") }
		type Actor interface{ Act() }
		type real struct{}
		func (real) Act() { act() }
		func (real) ServeHTTP(http.ResponseWriter, *http.Request) { act() }
		var hook, table, once = act, []func(){act}, new(sync.Once)
		`
	for code, want := range map[string]string{
		"act()":                            "sure",
		"hook()":                           "sure",
		"Actor(real{}).Act()":              "sure",
		"var a Actor; a.Act()":             "none",
		"if testing.Short() { act() }":     "possible",
		"httptest.NewServer(new(real))":    "possible",
		"_ = http.Server{Handler: real{}}": "possible",
		"act(); defer act()":               "sure late",
		"new(testing.T).Cleanup(act)":      "sure late",
		"new(testing.M).Run(); act()":      "sure late",
		"once.Do(func() { act() })":        "none fixture",
		"table[0]()":                       "none fixture",
	} {
		f, g := graphOf(t, declarations+"func f() { "+code+" }")
		deeds := g.Deeds(func(d *Deed) bool { return d.Kind == ChangeProcess })
		got, all := []string{"none"}, g.Routes(deeds, 0)
		if g.Routes(deeds, Unsure|Conditional)[f] != nil {
			got[0] = "sure"
		} else if all[f] != nil {
			got[0] = "possible"
		}
		if all[f] != nil && all[f].Late {
			got = append(got, "late")
		}
		if all.First(g.Fixtures) != nil {
			got = append(got, "fixture")
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}
