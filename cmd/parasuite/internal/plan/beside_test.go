package plan_test

import (
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

func besideVerdict(s *plan.Suite) string {
	switch {
	case s.Alone != nil && s.Alone.Text == "the cause is the same":
		return "alone: " + s.Sequential.Text
	case s.Alone != nil:
		return "alone: " + s.Alone.Text
	case len(s.EntryFuncs()) > 0:
		return "beside"
	}
	return "unchanged"
}

func TestEntryFuncs(t *testing.T) {
	const level = plain + "var level int\n"
	reads := level + tests("s.Zero(level)")
	const second = "type O struct{ suite.Suite }\nfunc (o *O) TestIt() {}\n"
	const runsSecond = "\nfunc TestO(t *testing.T) { suite.Run(t, new(O)) }"
	checkVerdicts(t, source.Testify, besideVerdict, []parallelCase{
		{"nothing shared", "beside", reads},
		{"sequential inside", "beside", fixture("map[int]int", "nil") + "func (s *S) SetupTest() { clear(s.f) }" + tests("")},
		{"files of its own", "beside", fixture("string", "s.T().TempDir()") + tests(`os.Create(s.f + "/a")`)},
		{"a test that pauses", "beside", plain + tests("s.T().Parallel()")},

		{"a package variable", "alone: changes the package variable level", level + tests("defer func() { level = 0 }(); level = 1")},
		{"in SetupSuite", "alone: SetupSuite changes the package variable level", level + "func (s *S) SetupSuite() { level = 1 }"},
		{"in TearDownSuite", "alone: calls os.Chdir", plain + `func (s *S) TearDownSuite() { os.Chdir("") }`},
		{"in the entry function", "alone: calls Setenv", plain + `func TestS(t *testing.T) { t.Setenv("A", ""); suite.Run(t, new(S)) }`},
		{"by way of a field", "alone: changes the package variable all", "var all = map[int]int{}\n" + fixture("map[int]int", "all") + tests("s.f[1]++")},
		{"a fixed file", "alone: changes a file", plain + `func (s *S) SetupSuite() { os.Mkdir("out", 0) }`},
		{"a fixed port", "alone: listens", plain + `func (s *S) SetupSuite() { net.Listen("tcp", ":80") }`},
		{"a server", "alone: connects", plain + tests(`http.Get("http://localhost:8080/a")`)},
		{"the default mux", "alone: calls http.HandleFunc", plain + tests(`http.HandleFunc("/", nil)`)},
		{"a plugin's database", "alone: uses a database", plain + tests(`plugins[""].Open()`) + `type Plugin interface{ Open() }
			var plugins = map[string]Plugin{}
			func Register(p Plugin) { plugins[""] = p }
			type postgres struct{}
			func (postgres) Open() { sql.Open("", "") }
			func init()            { Register(postgres{}) }`},
		{"a suite that is left", "alone: also runs O, which is left", plain + second + `func (o *O) TeardownTest() {}
			func TestS(t *testing.T) { suite.Run(t, new(O)); suite.Run(t, new(S)) }`},
		{"a handler from TestMain", "alone: changes the package variable hits", plain + server + tests("http.Get(srv.URL)")},
		{"a database", "alone: uses a database", plain + tests(`sql.Open("", "")`)},
		{"another suite that it runs", "alone: SetupTest calls os.Setenv", plain + second + `func (o *O) SetupTest() { os.Setenv("", "") }
			func TestS(t *testing.T) { suite.Run(t, new(O)); suite.Run(t, new(S)) }`},
		{"a suite in a test", "alone: TestA calls os.Setenv", plain + second + `func (o *O) SetupTest() { os.Setenv("", "") }` + tests("suite.Run(s.T(), new(O))")},

		{"parallel already", "unchanged", plain + "func TestS(t *testing.T) { t.Parallel(); suite.Run(t, new(S)) }"},
		{"by a helper", "alone: Go allows only once", plain + "func pause(t *testing.T) { t.Parallel() }; func TestS(t *testing.T) { pause(t); suite.Run(t, new(S)) }"},
		{"by SetupSuite", "alone: Go allows only once", plain + "func (s *S) SetupSuite() { s.T().Parallel() }"},
		{"called", "alone: also called here", plain + `func TestAll(t *testing.T) { t.Run("", TestS) }`},

		{"a later test leaves a change", "alone: uses level, which TestZ may leave changed", reads + "func TestZ(*testing.T) { level = 1 }"},
		{"another suite does", "alone: uses level, which TestO may leave changed", reads + second + "func (o *O) SetupTest() { level = 1 }" + runsSecond},
		{"to the environment", "alone: which TestZ may leave changed", plain + tests(`os.Getenv("A")`) + `func TestZ(*testing.T) { os.Setenv("A", "") }`},
		{"to a file", "alone: uses files", plain + tests(`os.ReadFile("a")`) + `func TestZ(*testing.T) { os.Remove("a") }`},
		{"to a package", "alone: uses package log", plain + tests(`log.Print()`) + `func TestZ(*testing.T) { log.SetOutput(nil) }`},
		{"to another module's variable", "alone: may leave time.Local changed", plain + `func TestZ(*testing.T) { time.Local = time.UTC }`},
		{"which it restores", "beside", plain + `func TestZ(*testing.T) { old := time.Local; time.Local = time.UTC; defer func() { time.Local = old }() }`},
		{"to something else", "beside", reads + "var other int; func TestZ(*testing.T) { other = 1 }"},
		{"it undoes the change", "beside", reads + `func TestZ(t *testing.T) { level = 1; t.Cleanup(func() { level = 0 }); t.Setenv("A", "") }`},
		{"its teardown does", "beside", reads + second + "func (o *O) SetupTest() { level = 1 }; func (o *O) TearDownTest() { level = 0 }" + runsSecond},
		{"but it is parallel", "alone: the parallel test TestZ changes", reads + "func TestZ(t *testing.T) { t.Parallel(); level = 1; defer func() { level = 0 }() }"},
		{"TestMain makes the change", "beside", reads + "func TestMain(m *testing.M) { level = 1; m.Run() }"},
		{"a test counts goroutines", "alone: TestZ calls NumGoroutine", plain + "func TestZ(*testing.T) { runtime.NumGoroutine() }"},
	})
}
