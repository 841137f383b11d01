package plan_test

import (
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

func besideVerdict(s *plan.Suite) string {
	switch {
	case s.WhyAlone() != nil:
		return "alone: " + s.WhyAlone().Text
	case len(s.EntryFuncs()) > 0 && s.EntryFuncs()[0].PausesLast():
		return "beside, after its serial tests"
	case len(s.EntryFuncs()) > 0:
		return "beside"
	}
	return "unchanged"
}

func TestEntryFuncs(t *testing.T) {
	const level = plain + "var level int\n"
	reads := level + tests("s.Zero(level)")
	serial := plain + tests("t := s.T(); t.Parallel()", "", "")
	const second = "type O struct{ suite.Suite }\nfunc (o *O) TestIt() {}\n"
	checkVerdicts(t, source.Testify, besideVerdict, []parallelCase{
		{"nothing shared", "beside", reads},
		{"sequential inside", "beside", fixture("map[int]int", "nil") + "func (s *S) SetupTest() { clear(s.f) }" + tests("")},
		{"files of its own", "beside", fixture("string", "s.T().TempDir()") + tests(`os.Create(s.f + "/a")`)},
		{"a test that pauses", "beside", plain + tests("s.T().Parallel()")},

		{"a package variable", "alone: changes the package variable level", level + tests("defer func() { level = 0 }(); level = 1")},
		{"in SetupSuite", "alone: SetupSuite changes the package variable level", level + "func (s *S) SetupSuite() { level = 1 }"},
		{"in TearDownSuite", "alone: with os.Chdir", plain + `func (s *S) TearDownSuite() { os.Chdir("") }`},
		{"in the entry function", "alone: calls Setenv", plain + `func TestS(t *testing.T) { t.Setenv("A", ""); suite.Run(t, new(S)) }`},
		{"by way of a field", "alone: may change the package variable all", "var all = map[int]int{}\n" + fixture("map[int]int", "all") + tests("s.f[1]++")},
		{"a fixed file", "alone: changes the file", plain + `func (s *S) SetupSuite() { os.Mkdir("out", 0) }`},
		{"a fixed port", "alone: uses a fixed port", plain + `func (s *S) SetupSuite() { net.Listen("tcp", ":80") }`},
		{"a server", "alone: uses a fixed port", plain + tests(`http.Get("http://localhost:8080/a")`)},
		{"the default mux", "alone: with http.HandleFunc", plain + tests(`http.HandleFunc("/", nil)`)},
		{"a plugin's database", "alone: may change the package variable plugins", plain + tests(`plugins[""].Open()`) + `type Plugin interface{ Open() }
			var plugins = map[string]Plugin{}
			func Register(p Plugin) { plugins[""] = p }
			type postgres struct{}
			func (postgres) Open() { sql.Open("", "") }
			func init()            { Register(postgres{}) }`},
		{"a suite that is left", "alone: also runs O, which is left", plain + second + `func (o *O) TeardownTest() {}
			func TestS(t *testing.T) { suite.Run(t, new(O)); suite.Run(t, new(S)) }`},
		{"a handler from TestMain", "alone: TestMain starts a server", plain + server + tests("http.Get(srv.URL)")},
		{"a database", "alone: uses a database", plain + tests(`sql.Open("", "")`)},
		{"another suite that it runs", "alone: SetupTest changes the environment", plain + second + `func (o *O) SetupTest() { os.Setenv("", "") }
			func TestS(t *testing.T) { suite.Run(t, new(O)); suite.Run(t, new(S)) }`},
		{"a suite in a test", "alone: TestA runs another suite", plain + second + `func (o *O) SetupTest() { os.Setenv("", "") }` + tests("suite.Run(s.T(), new(O))")},

		{"parallel already", "unchanged", plain + "func TestS(t *testing.T) { t.Parallel(); suite.Run(t, new(S)) }"},
		{"by a helper", "alone: Go allows only once", plain + "func pause(t *testing.T) { t.Parallel() }; func TestS(t *testing.T) { pause(t); suite.Run(t, new(S)) }"},
		{"by SetupSuite", "alone: Go allows only once", plain + "func (s *S) SetupSuite() { s.T().Parallel() }"},
		{"called", "alone: also called here", plain + `func TestAll(t *testing.T) { t.Run("", TestS) }`},

		{"a later test leaves a change", "alone: TestZ changes the package variable level", reads + "func TestZ(*testing.T) { level = 1 }"},
		{"a serial test", "beside, after its serial tests", serial},
		{"and a teardown", "alone: between its serial tests and TearDownSuite", serial + "func (s *S) TearDownSuite() {}"},
		{"which a subtest runs", "alone: the serial tests of S", serial + `func TestS(t *testing.T) { t.Run("", func(t *testing.T) { suite.Run(t, new(S)) }) }`},
		{"and a lock", "alone: the serial tests of S", serial + `var mu sync.Mutex; func TestS(t *testing.T) { mu.Lock(); t.Cleanup(mu.Unlock); suite.Run(t, new(S)) }`},
		{"and a helper's", "alone: the serial tests of S", serial + `var mu sync.Mutex; func TestS(t *testing.T) { lock(t); suite.Run(t, new(S)) }
			func lock(t *testing.T) { mu.Lock(); t.Cleanup(mu.Unlock) }`},
		{"and a skip", "beside, after its serial tests", serial + `func TestS(t *testing.T) { if testing.Short() { t.Skip() }; suite.Run(t, new(S)) }`},
		{"with another suite", "alone: the serial tests of S", serial + second + `func TestS(t *testing.T) { suite.Run(t, new(O)); suite.Run(t, new(S)) }`},
	})
}

func TestEntryFuncsOfIsolatedSuites(t *testing.T) {
	suite := func(setup string) string {
		return `type S struct{ suite.Basic }
			var level, one, mu = 0, suite.NewLimit("", 1), new(sync.Mutex)
			func (*S) SuiteOptions() suite.Options { return suite.Options{Parallel: true, Isolate: true, Serial: []string{"TestA"}} }
			func (s *S) SetupSuite() { ` + setup + " }" + tests("level = 1", "")
	}
	checkVerdicts(t, source.Parasuite, besideVerdict, []parallelCase{
		{"a serial test", "beside, after its serial tests", suite("")},
		{"whose setup changes something for good", "beside, after its serial tests", suite("level = 2")},
		{"or for a while", "alone: raise changes the package variable level until the suite ends", suite("raise(s.T())") +
			"func raise(t interface{ Cleanup(func()) }) { level++; t.Cleanup(func() { level-- }) }"},
		{"after a change for good", "alone: raise changes the package variable level", suite("ready = true; raise(s.T())") +
			"var ready bool; func raise(t interface{ Cleanup(func()) }) { level++; t.Cleanup(func() { level-- }) }"},
		{"whose helper holds a lock", "alone: the suite holds this", suite("lock(s.T())") + "func lock(t *testing.T) { mu.Lock(); t.Cleanup(mu.Unlock) }"},
		{"through an interface", "alone: lock may lock the package variable mu", suite("lock(s.T())") + "func lock(t interface{ Cleanup(func()) }) { mu.Lock(); t.Cleanup(mu.Unlock) }"},
		{"through a field", "alone: lock may lock the package variable mu", suite("env{s.T()}.lock()") +
			"type env struct{ t interface{ Cleanup(func()) } }; func (e env) lock() { mu.Lock(); e.t.Cleanup(mu.Unlock) }"},
		{"whose helper's cleanup is its own affair", "alone: let -verify try it", suite("level = 2; logTo(s.T())") +
			"func logTo(t interface{ Cleanup(func()) }) { t.Cleanup(func() {}) }"},
		{"which its entry function has in a variable", "beside, after its serial tests", suite("") + "func TestS(t *testing.T) { s := new(S); suite.Run(t, s) }"},
		{"through a function value", "alone: may give the suite a cleanup", suite("for _, up := range ups { up(s.T()) }") + "var ups []func(*testing.T)"},
		{"that gets the suite", "alone: may give the suite a cleanup", suite("up(s)") + "var up func(*S)"},
		{"another Cleanup", "beside, after its serial tests", suite("cache{}.Cleanup()") + "type cache struct{}; func (cache) Cleanup() {}"},
		{"whose setup holds a lock", "alone: the suite holds this", suite("mu.Lock(); s.Cleanup(mu.Unlock)")},
		{"whose setup starts a server", "alone: server", suite("httptest.NewServer(nil)")},
		{"whose setup starts a goroutine", "alone: goroutine", suite("go func() {}()")},
		{"whose setup runs a command", "alone: command", suite(`exec.Command("up").Run()`)},
		{"whose setup holds a limit", "alone: the suite holds this", suite("s.Acquire(one)")},
	})
}
