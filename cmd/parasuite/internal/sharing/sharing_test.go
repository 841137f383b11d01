package sharing

import (
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

// A row is some code with a suite S, and a part of the cause that is wanted. An
// empty one stands for no finding.
type row struct{ name, want, code string }

func read(t *testing.T, code string) *Reading {
	t.Helper()
	if !strings.Contains(code, "func TestS(") {
		code += "\nfunc TestS(t *testing.T) { suite.Run(t, new(S)) }"
	}
	ws := source.Parasuite(t, code)
	prog := ws.Program
	s := prog.Suites[slices.IndexFunc(prog.Suites, func(s *model.Suite) bool { return s.Name() == "S" })]
	entry := &model.Func{Decl: model.Mention{Stack: s.Entries[0].Stack}.Decl().(*ast.FuncDecl), Pkg: s.Pkg}
	return NewReader(ws.Fset, prog, facts.New(prog)).Read(Suite{Suite: s, Runners: []*model.Func{entry}})
}

func check(t *testing.T, pick func(*Reading) *Finding, rows []row) {
	t.Helper()
	for _, r := range rows {
		t.Run(r.name, func(t *testing.T) {
			got := ""
			if finding := pick(read(t, r.code)); finding != nil {
				got = finding.Cause + "; " + finding.Remedy
			}
			if !strings.Contains(got, r.want) || r.want == "" && got != "" {
				t.Errorf("got  %q\nwant %q", got, r.want)
			}
		})
	}
}

const plain = "type S struct{ suite.Basic }\n"

// fixture declares S with a field f, which SetupSuite sets.
func fixture(typ, value string) string {
	return fmt.Sprintf("type S struct{ suite.Basic; f %s }\nfunc (s *S) SetupSuite() { s.f = %s }\n", typ, value)
}

func hook(name, body string) string { return fmt.Sprintf("\nfunc (s *S) %s() { %s }\n", name, body) }

// tests declares TestA, TestB and so on, with the given bodies.
func tests(bodies ...string) (code string) {
	for i, body := range bodies {
		code += hook(fmt.Sprintf("Test%c", 'A'+i), body)
	}
	return code
}

func TestOrder(t *testing.T) {
	const level = plain + "var level int\n"
	const inG = "type G struct{ id int }; type S struct{ suite.Suite[S, G] }\n"
	set := fixture("map[int]int", "nil")
	server := fixture("string", "httptest.NewServer(nil).URL")
	check(t, func(r *Reading) *Finding { return r.Order }, []row{
		{"a number after Test", "the name of Test01_Init", plain + hook("Test01_Init", "") + tests("")},
		{"a number after Step", "the name of TestSignUpStep2", plain + hook("TestSignUpStep2", "") + tests("")},
		{"a number elsewhere", "", plain + hook("TestHTTP2", "") + tests("")},
		{"a single test", "", plain + hook("Test404", "")},

		{"a package variable", "TestB looks at level, which TestA leaves changed", level + tests("set()", "s.Zero(level)") + "func set() { level = 1 }"},
		{"looked at earlier", "", level + tests("s.Zero(level)", "level = 1")},
		{"put back", "", level + tests("level = 1; defer func() { level = 0 }()", "s.Zero(level)")},
		{"set first", "", level + tests("level = 1", "level = 2; s.Zero(level)")},
		{"set afterwards", "TestB looks at level", level + tests("level = 1", "s.Zero(level); level = 2")},
		{"set and put back by a hook", "", level + hook("SetupTest", "old := level; level = 0; s.T().Cleanup(func() { level = old })") + tests("level++", "s.Zero(level)")},
		{"saved too late", "TestB looks at level", level + tests("level = 1; old := level; level = 2; level = old", "s.Zero(level)")},
		{"set by a hook", "", level + hook("SetupTest", "level = 0") + tests("level++", "s.Zero(level)")},
		{"looked at by a hook", "SetupTest looks at level", level + hook("SetupTest", "s.Zero(level)") + tests("level++", "")},
		{"by TestMain", "TestMain looks at level", level + tests("level++") + "func TestMain(m *testing.M) { m.Run(); println(level) }"},
		{"by TestMain beforehand", "", level + tests("level++") + "func TestMain(m *testing.M) { println(level); m.Run() }"},
		{"by what TestMain hands the result to", "looks at level", level + tests("level++") + "func end(int) { println(level) }\nfunc TestMain(m *testing.M) { end(m.Run()) }"},
		{"by a plain test", "TestZ looks at level", level + tests("level++", "") + "func TestZ(t *testing.T) { t.Log(level) }"},
		{"by the entry function", "TestS looks at level", level + tests("level++") + "func TestS(t *testing.T) { suite.Run(t, new(S)); t.Log(level) }"},

		{"a field of G", "TestB looks at id", inG + tests("s.G().id = 1", "s.NotZero(s.G().id)")},
		{"a map from the setup", "TestB looks at f", set + tests("s.f[1]++", "s.Len(s.f, 1)")},
		{"through an interface", "TestB looks at f", fixture("io.ReadWriter", "nil") + tests("s.f.Write(nil)", "s.f.Read(nil)")},
		{"in a helper", "TestB looks at f", fixture("io.ReadWriter", "nil") + tests("s.f.Write(nil)", "read(s.f)") + "func read(r io.Reader) { r.Read(nil) }"},
		{"only handed on", "", fixture("io.ReadWriter", "nil") + tests("s.f.Write(nil)", `log.New(s.f, "", 0)`)},
		{"a part of it is put back", "TestB looks at f", set + tests("s.f[1]++; s.f[2]++; defer delete(s.f, 2)", "s.Len(s.f, 1)")},
		{"only changed", "", set + tests("s.f[1]++", "s.f[2]++")},
		{"by TearDownSuite", "TearDownSuite looks at f", set + tests("s.f[1]++") + hook("TearDownSuite", "s.Len(s.f, 1)")},
		{"which only clears it", "", set + tests("s.f[1]++") + hook("TearDownSuite", "clear(s.f)")},
		{"a test's own field", "", "type S struct{ suite.Basic; n int }" + tests("s.n++", "s.Zero(s.n)")},

		{"the environment", "TestB looks at the environment", plain + tests(`os.Setenv("A", "")`, `s.Empty(os.Getenv("A"))`)},
		{"a hook sets another key", "TestB looks at the environment", plain + hook("SetupTest", `os.Setenv("B", "")`) + tests(`os.Setenv("A", "")`, `s.Empty(os.Getenv("A"))`)},
		{"a fixed file", "TestB looks at out", plain + tests(`os.Create("out")`, `s.FileExists("out")`)},
		{"another file", "", plain + tests(`os.Create("out")`, `s.FileExists("in")`)},
		{"a directory", "TestB looks at f", fixture("string", "s.T().TempDir()") + tests(`exec.Command("touch", s.f+"/a").Run()`, "os.ReadDir(s.f)")},
		{"which is only read", "", fixture("string", "s.T().TempDir()") + tests("os.ReadDir(s.f)", "os.ReadDir(s.f)")},
		{"a server", "TestB looks at the suite's server", server + tests(`http.Post(s.f, "", nil)`, "http.Get(s.f)")},
		{"which is only asked", "", server + tests("http.Get(s.f)", "http.Get(s.f)")},
	})
}

func TestOutside(t *testing.T) {
	const open = `sql.Open("postgres", "dbname=mockapp")`
	const withDB = "type S struct{ suite.Basic; db *sql.DB }"
	check(t, func(r *Reading) *Finding { return r.Outside }, []row{
		{"a database for each test", "SetupTest uses a database", plain + hook("SetupTest", open)},
		{"in memory", "", plain + hook("SetupTest", `sql.Open("", ":memory:")`)},
		{"in one memory for all", "SetupTest uses a database", plain + hook("SetupTest", `sql.Open("", "file::memory:?cache=shared")`)},
		{"under a name of its own", "", plain + hook("SetupTest", `sql.Open("", fmt.Sprintf("file:%s?mode=memory&cache=shared", s.T().Name()))`)},
		{"a socket", "SetupTest uses a fixed port", plain + hook("SetupTest", `net.Listen("unix", "s.sock")`)},
		{"a link", `SetupTest changes the file "out"`, plain + hook("SetupTest", `os.Symlink(s.T().TempDir(), "out")`)},
		{"from the setup", "TestA uses a database", withDB + hook("SetupSuite", "s.db, _ = "+open) + tests("s.db.Ping()")},
		{"which the tests do not use", "", plain + hook("SetupSuite", open) + tests("")},
		{"a port", "SetupTest uses a fixed port", plain + hook("SetupTest", `net.Listen("tcp", ":80")`)},
		{"a file", `TearDownTest changes the file "out"`, plain + hook("TearDownTest", `os.RemoveAll("out")`)},
	})
}

func TestSerialAndRivals(t *testing.T) {
	r := read(t, plain+tests(
		`net.Listen("tcp", ":80")`, `os.Create("out")`, `sql.Open("", "")`, "suite.Run(s.T(), new(S))",
		`if testing.Short() { os.Create("out") }`, `net.Listen("tcp", os.Args[0])`, `net.Listen("tcp", os.Args[1])`, `os.Create(s.T().TempDir())`))
	got := fmt.Sprint(slices.Sorted(maps.Keys(r.Serial)), r.Rivals)
	if want := "[TestA TestB TestC TestD] [[TestA TestB TestE] [TestF TestG]]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSetup(t *testing.T) {
	const command = `exec.Command("docker").Run()`
	check(t, func(r *Reading) *Finding { return r.Setup }, []row{
		{"SetupSuite", "SetupSuite runs a command", plain + hook("SetupSuite", command)},
		{"TearDownSuite", `TearDownSuite changes the file "out"`, plain + hook("TearDownSuite", `os.RemoveAll("out")`)},
		{"a path that is not known", "SetupSuite changes a file", plain + hook("SetupSuite", "os.RemoveAll(os.Args[1])")},
		{"a temporary one", "", plain + hook("SetupSuite", "os.Create(s.T().TempDir())")},
		{"the entry function", "TestS uses a fixed port", plain + `func TestS(t *testing.T) { net.Listen("tcp", ":80"); suite.Run(t, new(S)) }`},
		{"a port that is not known", "SetupSuite", plain + hook("SetupSuite", `net.Listen("tcp", os.Args[1])`)},
		{"a stray file in TestMain", "TestMain changes a file", plain + "func TestMain(*testing.M) { os.RemoveAll(os.Args[1]) }"},
		{"any port", "", plain + hook("SetupSuite", `net.Listen("tcp", ":0")`)},
		{"TestMain", "TestMain uses a database", plain + `func TestMain(*testing.M) { sql.Open("", "") }`},
		{"init", "init runs a command", plain + "func init() { " + command + " }"},
		{"a package variable", "failure runs a command", plain + "var failure = " + command},
		{"a fixture", "tool runs a command", plain + `var tool = suite.NewFixture("", func(testing.TB) error { return ` + command + " })" + tests("tool.Get(s.T())")},
		{"which the suite does not use", "", plain + `var tool = suite.NewFixture("", func(testing.TB) error { return ` + command + " })"},
		{"a sync.Once", "TestA runs a command", plain + "var once sync.Once" + tests("once.Do(func() { "+command+" })")},
		{"a test", "", plain + tests(command)},
	})
}

func TestMemory(t *testing.T) {
	const ownServer = "type S struct{ suite.Basic; srv *httptest.Server }\nfunc (s *S) SetupTest() { s.srv = httptest.NewServer(nil) }"
	check(t, func(r *Reading) *Finding { return r.Memory }, []row{
		{"a field that is read", "", fixture("[]int", "nil") + tests("s.Len(s.f, 1)")},
		{"changed", "TestA changes f, which all tests share", fixture("[]int", "nil") + tests("s.f[0] = 1")},
		{"handed on", "TestA may change f", fixture("io.Writer", "nil") + tests(`log.New(s.f, "", 0)`)},
		{"made again for each test", "", fixture("[]int", "nil") + hook("SetupTest", "s.f = nil") + tests("s.f[0] = 1")},
		{"the parent's field", "TestA changes n", "type S struct{ suite.Suite[S, int]; n int }" + tests("s.Parent().n = 1")},
		{"all of G", "TestA changes G", "type S struct{ suite.Suite[S, int] }" + tests("g := s.G(); *g++")},
		{"a table", "", plain + "var table = map[int]string{}" + tests("s.Empty(table[1])")},
		{"a logger", "", plain + "var logger = slog.New(nil)" + tests(`logger.Warn("")`)},
		{"a counter", "TestA changes the package variable n (at a_test.go:2)", plain + "var n int; func count() { n++ }" + tests("count()")},
		{"a server from the setup", "SetupSuite starts a server, which all tests share", fixture("string", "httptest.NewServer(nil).URL")},
		{"the default client", "use server.Client()", ownServer + tests("http.Get(s.srv.URL)")},
		{"the server's client", "", ownServer + tests("s.srv.Client().Get(s.srv.URL)")},
		{"a signal", "TestA changes the whole process with Signal", plain + tests("new(os.Process).Signal(os.Interrupt)")},
		{"a port that may be fixed", "TestA listens", plain + tests(`net.Listen("tcp", os.Args[1])`)},
		{"the port of a serial test", "", plain + tests(`net.Listen("tcp", ":80")`)},
	})
}

func TestNeighbours(t *testing.T) {
	reads := plain + "var level, other int\n" + tests("s.Zero(level)")
	const second = "type O struct{ suite.Basic }\nfunc TestO(t *testing.T) { suite.Run(t, new(O)) }\nfunc (o *O) SetupTest() { level = 1 }\n"
	check(t, func(r *Reading) *Finding { return r.Neighbours }, []row{
		{"a test leaves a change", "TestZ changes the package variable level, which the suite uses", reads + "func TestZ(*testing.T) { level = 1 }"},
		{"to something else", "", reads + "func TestZ(*testing.T) { other = 1 }"},
		{"it undoes the change", "", reads + "func TestZ(t *testing.T) { level = 1; t.Cleanup(func() { level = 0 }) }"},
		{"but it is parallel", "TestZ changes", reads + "func TestZ(t *testing.T) { t.Parallel(); level = 1; defer func() { level = 0 }() }"},
		{"another suite", "TestO changes", reads + second},
		{"whose teardown undoes it", "", reads + second + "func (o *O) TearDownTest() { level = 0 }"},
		{"TestMain", "", reads + "func TestMain(m *testing.M) { level = 1; m.Run() }"},
		{"a file", `TestZ changes the file "a"`, plain + tests(`os.ReadFile("a")`) + `func TestZ(*testing.T) { os.Remove("a") }`},
		{"another module's variable", "time.Local, which any code may notice", plain + "func TestZ(*testing.T) { time.Local = time.UTC }"},
		{"a count of goroutines", "TestZ counts goroutines", plain + "func TestZ(*testing.T) { runtime.NumGoroutine() }"},
	})
}

func TestAlone(t *testing.T) {
	for code, want := range map[string]string{
		fixture("map[int]int", "nil") + tests("clear(s.f)"):                            "beside, beside",
		fixture("string", "s.T().TempDir()") + tests(`os.Create(s.f + "/a")`):          "beside, beside",
		plain + "var level int" + hook("SetupSuite", "level = 1"):                      "alone, beside",
		plain + tests(`s.Setenv("A", "")`):                                             "alone, beside",
		plain + `func TestS(t *testing.T) { t.Setenv("A", ""); suite.Run(t, new(S)) }`: "alone, alone",
		plain + hook("SetupSuite", "s.T().Parallel()"):                                 "alone, alone",
		plain + tests(`net.Listen("tcp", os.Args[1])`):                                 "alone, alone",
		plain + tests(`sql.Open("", "")`):                                              "alone, alone",
	} {
		words := map[bool]string{true: "beside", false: "alone"}
		if r := read(t, code); words[r.Alone == nil]+", "+words[r.AloneIsolated == nil] != want {
			t.Errorf("%s\ngot %v and, if isolated, %v; want %s", code, r.Alone, r.AloneIsolated, want)
		}
	}
}
