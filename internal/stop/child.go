package stop

import (
	"time"

	"github.com/parasuite/parasuite/internal/flags"
)

// child is set during initialization, in the process of an isolated test.
var child struct {
	is      bool
	timeout time.Duration
}

// BecomeChild leaves all signals to the test: the first process says when to stop. Its
// -timeout is the given one, of which this process has only the rest.
func BecomeChild(timeout time.Duration) {
	child.is, child.timeout = true, timeout
	listener.pipe.join(sigpipe) // teardown must go on if the first process dies
}

// Timeout returns the -timeout that go test was given, which is zero if there is none.
func Timeout() time.Duration {
	if child.is {
		return child.timeout
	}
	return flags.Timeout()
}

// ChildTimeout returns the -timeout of a child that starts now, or zero. The child gets
// three quarters of the reserved time, and this process needs the rest to report it.
func (w *Watch) ChildTimeout() time.Duration {
	if !w.hasDeadline() {
		return 0
	}
	if left := time.Until(w.deadline) - w.reserve/4; left > 0 {
		return left
	}
	return time.Nanosecond
}

// AnyOpen reports whether a suite or Main is open.
func AnyOpen() bool {
	process.Lock()
	defer process.Unlock()
	return len(process.watches) > 0
}
