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
