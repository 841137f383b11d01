// Package runner decides where the user's code runs. A level has one [Runner], and
// does the same whichever that is:
//
//   - [Inline] runs it on the test's own goroutine.
//   - A [Worker] runs it on another goroutine, which the test can go on without.
//   - A [Bubble] runs it on a worker in a synctest bubble, where time is fake.
//   - The Process of package isolate runs it in another process.
package runner

import (
	"testing"

	"github.com/parasuite/parasuite/internal/hook"
)

// A Runner runs the code of one level.
type Runner interface {
	// Run has l run its setup hooks and its body, as the test t.
	Run(l Level, t *testing.T)
	// Call has l make one call, and reports whether that has returned. If it has
	// not, Call may exit the goroutine instead.
	Call(l Level, c Call) (returned bool)
	// State may be called from any goroutine.
	State() State
	// Abandon calls report, and lets the test go on without the call in progress.
	// It does neither, and returns false, if there is nothing that it can abandon.
	Abandon(report func()) bool
	// Close is called when the level has ended.
	Close()
}

// A Level is a suite, a test or a subtest, as a Runner sees it.
type Level interface {
	// Run makes the calls of setup and of the body, each through the Runner.
	Run()
	// Guard makes a call on the caller's goroutine. If the user's code does not
	// return, Guard fails or skips the test and exits the goroutine.
	Guard(Call)
}

// A Call is a piece of the user's code: a hook, a body or, without a Hook, the
// cleanup Fn. Unlike a closure it needs no allocation.
type Call struct {
	Hook hook.Hook
	Fn   func()
	T    *testing.T // that Fn was registered on
}

// A State says what a runner is doing.
type State struct {
	Goroutine int  // the number of its worker's goroutine, or zero
	Busy      bool // that worker is in the user's code
	InBubble  bool
	Remote    bool // the test runs in another process, and the runner itself sees to its end
}

// Inline is the Runner that uses the test's own goroutine.
type Inline struct{}

// Run implements [Runner].
func (Inline) Run(l Level, _ *testing.T) { l.Run() }

// Call implements [Runner].
func (Inline) Call(l Level, c Call) bool {
	if c.Fn != nil {
		c.T.Helper()
	}
	l.Guard(c)
	return true
}

// State implements [Runner].
func (Inline) State() State { return State{} }

// Abandon implements [Runner]. A test cannot go on without its own goroutine.
func (Inline) Abandon(func()) bool { return false }

// Close implements [Runner].
func (Inline) Close() {}
