// Package lifecycle runs a suite, a test or a subtest on a *testing.T. All three are
// a [Level]: setup hooks, a body, and teardown through t.Cleanup. The package knows
// nothing of instances; a [Script] stands for those.
//
// A level leaves three questions to other packages. Package runner decides on which
// goroutine the user's code runs. Package watchdog notices a level that takes too
// long. Package tree keeps what is true of a T as a whole, such as the limits that
// it holds, since several suites may share one T.
//
// # Phases
//
// A level passes through its phases in order, and never goes back. Take this test,
// in a suite that has SetupTest and TearDownTest:
//
//	func (s *S) TestA() {
//		s.Cleanup(f)
//		s.Run("b", func(s *S) { s.Parallel(); work() })
//	}
//
//	phase        steps            what happens
//	running                       SetupTest runs
//	             TearDownTest     the body begins
//	             TearDownTest, f  the body starts b, which pauses
//	waiting      TearDownTest, f  the body has returned; Go resumes b and waits for it
//	tearingDown  TearDownTest     the context is cancelled, and f runs
//	                              TearDownTest runs
//	ended                         limits are released, and the instance is let go
//
// # Teardown
//
// A level keeps the steps of its teardown on a stack. For each step it registers one
// function with t.Cleanup, always the same, which takes the top step and runs it. So
// the steps keep their place among the cleanups that the user gives to t directly.
//
// Go does not say when a test has run its last cleanup. So every level registers one
// before any step. That one finds the stack empty, and is the only place where a level
// ends. Nor does Go say when the cleanups begin. A level that must know, to cancel its
// context in time, pushes an empty step when its body ends.
//
// Under TearDownFirst a level has one more phase, finishing, between running and
// waiting. There it takes its hooks out of the stack, and calls them at once.
//
// When the process is about to end and a level is stuck, the watchdog has another
// goroutine take the steps out of the stack and run them. See rescue.go.
//
// # Faults
//
// All the user's code is called by one guard, which turns a panic or Goexit into a
// failure of the test, and then exits the goroutine as t.FailNow does.
package lifecycle
