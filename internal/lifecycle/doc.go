// Package lifecycle runs a suite, a test or a subtest on a *testing.T. All three
// are a [Level]: setup hooks, a body, and teardown that unwinds through
// t.Cleanup. It knows nothing of instances; a [Script] stands for those. What is
// true of a T as a whole is kept in a host, since several suites may share one.
//
// # Phases
//
// A level passes through four phases, and never goes back. Take this test, in a
// suite that has SetupTest and TearDownTest:
//
//	func (s *S) TestA() {
//		s.Cleanup(f)
//		s.Run("b", func(s *S) { s.Parallel(); work() })
//	}
//
//	phase      pending  what happens
//	running    0        SetupTest
//	           1        TearDownTest is registered with t.Cleanup
//	           2        the body registers f, and starts b, which pauses
//	waiting    2        the body has returned; Go resumes b and waits for it
//	unwinding  2        the context is cancelled; f runs
//	           1        TearDownTest runs
//	ended      0        limits are released, and the instance is let go
//
// Go does not say when a test begins its cleanups, or has run the last. So a
// level counts the cleanups that it registers: the first to begin starts the
// unwinding, and the last to return ends the level. A level that must know of
// either moment registers an empty cleanup, a mark. One that has registered
// nothing ends with its body, and so pays for no cleanup.
//
// # Goroutines
//
// The user's code is called by guard, which turns a panic or Goexit into a
// failure. That happens on the test's own goroutine, with two exceptions:
//
//   - Teardown after parallel subtests gets a goroutine of its own: see canExit.
//   - Under AbandonAfter and Synctest, a worker runs all of a level's code while
//     the test's goroutine waits. If the worker hangs, the test goes on without it.
//
// No level has a timer. One sentry for each outermost suite has a list of the
// open levels, and looks at each in rounds: it counts Timeout, reports a test that
// hangs, and abandons workers. It makes no round unless an option needs it or the
// run is stopping.
package lifecycle
