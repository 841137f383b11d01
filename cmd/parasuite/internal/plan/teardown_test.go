package plan_test

import (
	"fmt"
	"testing"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

func TestTearDownFirst(t *testing.T) {
	checkVerdicts(t, source.Testify, func(s *plan.Suite) string { return fmt.Sprint(s.TearDownFirst) }, []parallelCase{
		{"no hook", "false", plain + tests("s.T().TempDir()")},
		{"only setup", "false", plain + "func (s *S) SetupTest() { s.T().TempDir() }" + tests("")},
		{"an empty hook", "false", plain + "func (s *S) TearDownTest() {}" + tests("")},
		{"of a test", "true", plain + "func (s *S) TearDownTest() { s.True(true) }" + tests("")},
		{"of a subtest", "true", plain + "func (s *S) TearDownSubTest() { s.True(true) }" + tests(`s.Run("", func() {})`)},
		{"of the suite", "true", plain + "func (s *S) TearDownSuite() { s.True(true) }" + tests("")},
		{"of a base", "true", "type B struct{ suite.Suite }; type S struct{ B }; func (b *B) AfterTest(_, _ string) { b.True(true) }" + tests("")},
		{"one value run twice", "true", plain + tests("") + "func TestS(t *testing.T) { s := new(S); suite.Run(t, s); suite.Run(t, s) }"},
	})
}

// Each case needs a hook to run before the cleanups, which it does unless a child pauses.
func TestHooksThatWait(t *testing.T) {
	const subtest = `s.T().Run("", func(t *testing.T) { t.Parallel() })`
	const context, refused = "left: would wait for parallel tests, and find this context cancelled", "left: after which Go refuses this subtest"
	const kept = "type env struct{ t *testing.T }; func (e env) pause() { e.t.Parallel() }; func pausing() func(*testing.T) { return func(t *testing.T) { t.Parallel() } }\n"
	for _, c := range []struct{ name, want, pause, hooks string }{
		{"context in the hook", context, subtest, "func (s *S) TearDownTest() { s.T().Context() }"},
		{"context from setup", context, subtest, "func (s *S) SetupTest() { s.T().Context() }; func (s *S) TearDownTest() { s.True(true) }"},
		{"context of the suite", context, "s.T().Parallel()", "func (s *S) SetupSuite() { s.T().Context() }; func (s *S) TearDownSuite() { s.True(true) }"},
		{"context of another level", "moves", subtest, "func (s *S) TearDownSuite() { s.T().Context() }"},
		{"pause through a kept T", context, "env{s.T()}.pause()", kept + "func (s *S) TearDownSuite() { s.T().Context() }"},
		{"pause in an unknown callback", context, `s.T().Run("", pausing())`, kept + "func (s *S) TearDownTest() { s.T().Context() }"},
		{"subtest", refused, subtest, `func (s *S) TearDownTest() { s.Run("", func() {}) }`},
		{"plain subtest", refused, "s.T().Parallel()", `func (s *S) TearDownSuite() { s.T().Run("", func(*testing.T) {}) }`},
		{"skip in setup", "moves", subtest, "func (s *S) SetupTest() { s.T().Skip() }; func (s *S) TearDownTest() { s.True(true) }"},
	} {
		checkMoves(t, []moveCase{
			{c.name, c.want, plain + c.hooks + tests(c.pause)},
			{c.name + ", with no pause", "moves", plain + c.hooks + tests("")},
		})
	}
}

func TestHooksThatWouldWait(t *testing.T) {
	checkParallel(t, []parallelCase{
		{"context", "sequential: find this context cancelled", plain + "func (s *S) TearDownSuite() { s.T().Context() }"},
		{"subtest", "sequential: refuses this subtest", plain + `func (s *S) TearDownSuite() { s.Run("", func() {}) }`},
		{"a test's context", "parallel", plain + "func (s *S) TearDownTest() { s.T().Context() }"},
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
	const shares, process = "left: with TearDownTest, which would now run after it", "left: may share this change to the process with TearDownTest"
	const getenv = `fmt.Print(os.Getenv("A"))`
	checkMoves(t, []moveCase{
		{"channel", shares, suite("close(s.done)", "t.Parallel(); <-s.done")},
		{"channel by another name", shares, suite("close(s.done)", "t.Parallel(); for range done {}")},
		{"wait group", shares, suite("s.wg.Done()", "t.Parallel(); s.wg.Wait()")},
		{"context", shares, suite("s.cancel()", "t.Parallel(); <-s.ctx.Done()")},
		{"in the code under test", shares, suite("s.q.push()", "t.Parallel(); s.q.pop()")},
		{"a value", "left: may share n with TearDownTest", suite("s.n = 0", "t.Parallel(); assert.Zero(t, s.n)")},
		{"a value in place", "left: may share n with TearDownTest", suite("fmt.Sscan(`0`, &s.n)", "t.Parallel(); assert.Zero(t, s.n)")},
		{"in a cycle of calls", "left: may share q with", suite("s.q.push()", "t.Parallel(); s.q.pong()") + `
			func (q *queue) ping() { q.pong(); q.c = nil }
			func (q *queue) pong() { q.ping() }`},
		{"through a pointer", shares, suite("s.n = 0", "p := &s.n; t.Parallel(); assert.Zero(t, *p)")},
		{"a package variable", "left: may share level with", suite("set()", "t.Parallel(); get()") + `
			var level int
			func set()     { level = 1 }
			func get() int { return level }`},
		{"the hook calls T.Setenv", process, suite(`s.T().Setenv("A", "b")`, "t.Parallel(); "+getenv)},
		{"the hook calls os.Unsetenv", process, suite(`os.Unsetenv("A")`, "t.Parallel(); "+getenv)},
		{"the hook changes directory", process, suite(`os.Chdir("..")`, `t.Parallel(); os.Stat("a")`)},
		{"the subtest calls os.Setenv", process, suite(getenv, `t.Parallel(); os.Setenv("A", "b")`)},
		{"both read the environment", "moves", suite(getenv, "t.Parallel(); "+getenv)},
		{"something else", "moves", suite("s.cancel()", "t.Parallel(); <-s.done")},
		{"not parallel", "moves", suite("close(s.done)", "<-s.done")},
		{"a subtest of the suite", shares, fields + `
			func (s *S) TearDownTest() { close(s.done) }
			func (s *S) TestA()        { done := s.done; s.Run("", func() { s.T().Parallel(); <-done }) }`},
		{"a test and TearDownSuite", "left: may wait here for TearDownSuite", `
			type S struct { suite.Suite; done chan int }
			func (s *S) SetupSuite()    { s.done = make(chan int) }
			func (s *S) TearDownSuite() { close(s.done) }
			func (s *S) TestA()         { s.T().Parallel(); <-s.done }`},
	})
}
