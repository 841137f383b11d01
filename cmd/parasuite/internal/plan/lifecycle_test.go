package plan_test

import "testing"

func TestDefersOfEntryFunction(t *testing.T) {
	entry := func(body, decls string) string {
		return "type S struct{ suite.Suite }\nfunc (*S) TearDownSuite() {}\n" + decls +
			"\nfunc TestS(t *testing.T) { " + body + "; suite.Run(t, new(S)) }"
	}
	checkMoves(t, []moveCase{
		{"plain", "moves", entry("defer os.Clearenv()", "")},
		{"recovers", "left: may recover from a panic", entry("defer swallow()", "func swallow() { recover() }")},
		{"uses the test's context", "left: uses the test's context", entry("defer flush(t)", "func flush(t *testing.T) { _ = t.Context().Err() }")},
		{"has several results for arguments", "left: takes several results", entry("defer fmt.Print(os.Getwd())", "")},
		{"follows a cleanup", "moves", entry("t.Cleanup(os.Clearenv); defer os.Clearenv()", "")},
		{"precedes the cleanup of a mock", "left: would swap places", entry("defer os.Clearenv(); newMock(t)",
			"func newMock(t interface{ assert.TestingT; Cleanup(func()) }) { t.Cleanup(func() {}) }")},
	})
}

func TestCleanupsBeforeTeardown(t *testing.T) {
	const suite = `
		type S struct { suite.Suite; ctx context.Context; cancel context.CancelFunc; file *os.File }
		func (s *S) SetupTest()      { s.ctx = context.Background(); s.file, _ = os.Open("") }
		func (s *S) later(fn func()) { s.T().Cleanup(fn) }
		func (s *S) stop()           { s.cancel() }
		func (s *S) derive() func()  { ctx, cancel := context.WithCancel(s.ctx); s.ctx = ctx; return cancel }
		func (s *S) TearDownTest()   { s.NoError(s.ctx.Err()); s.NoError(s.file.Sync()) }
		func (s *S) TestA() `
	const ctx, file = "left: ctx may hold something that a test's cleanups", "left: file may hold something that a test's cleanups"
	checkMoves(t, []moveCase{
		{"cancel", ctx, suite + "{ ctx, cancel := context.WithCancel(s.ctx); s.T().Cleanup(cancel); s.ctx = ctx }"},
		{"cancel in a field", ctx, suite + "{ s.ctx, s.cancel = context.WithCancel(s.ctx); s.T().Cleanup(s.cancel) }"},
		{"cancel in a method", ctx, suite + "{ s.ctx, s.cancel = context.WithCancel(s.ctx); s.T().Cleanup(s.stop) }"},
		{"cancel through a helper", ctx, suite + "{ ctx, cancel := context.WithCancel(s.ctx); s.later(cancel); s.ctx = ctx }"},
		{"cancel from a helper", ctx, suite + "{ s.T().Cleanup(s.derive()) }"},
		{"cancel of a child only", "moves", suite + "{ _, cancel := context.WithCancel(s.ctx); s.T().Cleanup(cancel) }"},
		{"close by another name", "left: both use file", suite + "{ f := s.file; s.T().Cleanup(func() { f.Close() }) }"},
		{"close through a method value", file, suite + "{ stop := s.file.Close; s.T().Cleanup(func() { stop() }) }"},
		{"close of another file", "moves", suite + `{ f, _ := os.Open(""); s.T().Cleanup(func() { f.Close() }) }`},
	})
}

func TestCleanupsThatShareWithTeardown(t *testing.T) {
	const decls = `
		type env struct{ t *testing.T }
		func (e env) later(fn func())      { e.t.Cleanup(fn) }
		func later(t *testing.T, f func()) { t.Cleanup(f) }
		type S struct { suite.Suite; n int; p *int; get func() int }
		func (s *S) SetupSuite() { s.p, s.get = &s.n, func() int { return s.n } }
		func (s *S) set()        { s.n = 1 }`
	suite := func(teardown, test string) string {
		return decls + "\nfunc (s *S) TearDownTest() { " + teardown + " }\nfunc (s *S) TestA() { " + test + " }"
	}
	const both = "left: this cleanup and TearDownTest both use n"
	checkMoves(t, []moveCase{
		{"given to a helper", both, suite("s.Zero(s.n)", "later(s.T(), func() { s.n = 1 })")},
		{"a method given to a helper", both, suite("s.Zero(s.n)", "later(s.T(), s.set)")},
		{"given to what has kept the T", both, suite("s.Zero(s.n)", "env{s.T()}.later(func() { s.n = 1 })")},
		{"in a list", both, suite("s.Zero(s.n)", "for _, f := range append([]func(){}, s.set) { s.T().Cleanup(f) }")},
		{"the cleanup has a pointer", both, suite("s.n = 9", "s.T().Cleanup(func() { fmt.Print(*s.p) })")},
		{"the cleanup has a local pointer", both, suite("s.n = 9", "p := &s.n; s.T().Cleanup(func() { fmt.Print(*p) })")},
		{"the cleanup has a closure", both, suite("s.n = 9", "s.T().Cleanup(func() { fmt.Print(s.get()) })")},
		{"the hook has a pointer", both, suite("fmt.Print(*s.p)", "s.T().Cleanup(s.set)")},
		{"from a plain subtest", both, suite("s.Zero(s.n)", `s.T().Run("", func(*testing.T) { s.T().Cleanup(s.set) })`)},
		{"from a plain subtest, given to a helper", both, suite("s.Zero(s.n)", `s.T().Run("", func(*testing.T) { later(s.T(), s.set) })`)},
		{"Setenv from a plain subtest", "left: what Setenv did would be undone",
			suite(`fmt.Print(os.Getenv("A"))`, `s.T().Run("", func(*testing.T) { s.T().Setenv("A", "b") })`)},
		{"a plain subtest's own", "moves", counter + `
			func later(t *testing.T, f func()) { t.Cleanup(f) }
			func (s *S) TearDownTest()         { s.Zero(s.n); fmt.Print(os.Getenv("A")) }
			func (s *S) TestA() {
				s.T().Run("", func(t *testing.T) { t.Setenv("A", "b"); t.Cleanup(func() { s.n = 1 }); later(t, func() { s.n = 2 }) })
			}`},
		{"nothing in common", "moves", counter + `
			func later(t *testing.T, f func()) { t.Cleanup(f) }
			func (s *S) TearDownTest()         { s.True(true) }
			func (s *S) TestA()                { later(s.T(), func() { s.n = 1 }) }`},
	})
}

func TestParallelSubtestsBeforeTeardown(t *testing.T) {
	const fields = `
		type queue struct{ c chan int }
		func (q *queue) pop()  { <-q.c }
		func (q *queue) push() { q.c <- 1 }
		type S struct { suite.Suite; n int; done chan int; wg *sync.WaitGroup; q *queue; ctx context.Context; cancel func() }
		func (s *S) SetupTest() {
			s.n, s.done, s.wg, s.q = 1, make(chan int), new(sync.WaitGroup), new(queue)
			s.ctx, s.cancel = context.WithCancel(context.Background())
		}`
	suite := func(teardown, subtest string) string {
		return fields + "\nfunc (s *S) TearDownTest() { " + teardown + ` }
			func (s *S) TestA() { done := s.done; _ = done; s.T().Run("", func(t *testing.T) { ` + subtest + " }) }"
	}
	const waits, process = "left: may wait here for TearDownTest", "left: shares the process's state with TearDownTest"
	const getenv = `fmt.Print(os.Getenv("A"))`
	checkMoves(t, []moveCase{
		{"channel", waits, suite("close(s.done)", "t.Parallel(); <-s.done")},
		{"channel by another name", waits, suite("close(s.done)", "t.Parallel(); for range done {}")},
		{"wait group", waits, suite("s.wg.Done()", "t.Parallel(); s.wg.Wait()")},
		{"context", waits, suite("s.cancel()", "t.Parallel(); <-s.ctx.Done()")},
		{"in the code under test", waits, suite("s.q.push()", "t.Parallel(); s.q.pop()")},
		{"a value", "left: shares n with TearDownTest", suite("s.n = 0", "t.Parallel(); assert.Zero(t, s.n)")},
		{"a value in place", "left: shares n with TearDownTest", suite("fmt.Sscan(`0`, &s.n)", "t.Parallel(); assert.Zero(t, s.n)")},
		{"a value before the pause", "moves", suite("s.n = 0", "assert.NotZero(t, s.n); t.Parallel()")},
		{"the hook calls T.Setenv", process, suite(`s.T().Setenv("A", "b")`, "t.Parallel(); "+getenv)},
		{"the hook calls os.Unsetenv", process, suite(`os.Unsetenv("A")`, "t.Parallel(); "+getenv)},
		{"the hook changes directory", process, suite(`os.Chdir("..")`, `t.Parallel(); os.Stat("a")`)},
		{"the subtest calls os.Setenv", process, suite(getenv, `t.Parallel(); os.Setenv("A", "b")`)},
		{"both read the environment", "moves", suite(getenv, "t.Parallel(); "+getenv)},
		{"the environment before the pause", "moves", suite(`os.Unsetenv("A")`, getenv+"; t.Parallel()")},
		{"something else", "moves", suite("s.cancel()", "t.Parallel(); <-s.done")},
		{"not parallel", "moves", suite("close(s.done)", "<-s.done")},
		{"a subtest of the suite", waits, fields + `
			func (s *S) TearDownTest() { close(s.done) }
			func (s *S) TestA()        { done := s.done; s.Run("", func() { s.T().Parallel(); <-done }) }`},
		{"a test and TearDownSuite", "left: may wait here for TearDownSuite", `
			type S struct { suite.Suite; done chan int }
			func (s *S) SetupSuite()    { s.done = make(chan int) }
			func (s *S) TearDownSuite() { close(s.done) }
			func (s *S) TestA()         { s.T().Parallel(); <-s.done }`},
	})
}

func TestCleanupsOfSetupSuite(t *testing.T) {
	suite := func(setup, teardown, stats string) string {
		return `
			type S struct { suite.Suite; dir string }
			func (s *S) SetupSuite()                                 { ` + setup + ` }
			func (s *S) TestA()                                      {}
			func (s *S) TearDownSuite()                              { ` + teardown + ` }
			func (s *S) HandleStats(string, *suite.SuiteInformation) { ` + stats + ` }`
	}
	const cleanup, tempDir, setenv = `s.T().Cleanup(func() { s.dir = "" })`, "s.dir = s.T().TempDir()", `s.T().Setenv("A", "b")`
	const useDir, useEnv = "s.DirExists(s.dir)", `fmt.Print(os.Getenv("A"))`
	checkMoves(t, []moveCase{
		{"a field", "left: this cleanup and HandleStats both use dir", suite(cleanup, "", useDir)},
		{"a directory", "left: close or remove before HandleStats; make that in the entry function", suite(tempDir, "", useDir)},
		{"the environment", "left: before HandleStats, which may need it; call it in the entry function", suite(setenv, "", useEnv)},
		{"only TearDownSuite needs them", "moves", suite(cleanup+";"+tempDir+";"+setenv, useDir+";"+useEnv, "")},
	})
}

func TestCleanupsOfTeardownHooks(t *testing.T) {
	const suite = "type S struct { suite.Suite; dir string }\nfunc (s *S) TestA() {}\n"
	checkMoves(t, []moveCase{
		{"before HandleStats", "left: what Setenv did would be undone before HandleStats", suite + `
			func (s *S) TearDownSuite()                              { s.T().Setenv("A", "b") }
			func (s *S) HandleStats(string, *suite.SuiteInformation) { fmt.Print(os.Getenv("A")) }`},
		{"before TearDownTest", "left: would now close or remove before TearDownTest", suite + `
			func (s *S) AfterTest(_, _ string) { s.dir = s.T().TempDir() }
			func (s *S) TearDownTest()         { s.DirExists(s.dir) }`},
		{"of the last hook", "moves", suite + `
			func (s *S) AfterTest(_, _ string) { s.Empty(os.Getenv("A")) }
			func (s *S) TearDownTest()         { s.T().Setenv("A", "b"); s.NotEmpty(os.Getenv("A")) }`},
	})
}
