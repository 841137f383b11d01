package watchdog

import (
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/tree"
)

// A Subject is a level that the watchdog looks after. A level moves on while the
// watchdog thinks, so each action names the Step that it is meant for, and does
// nothing if the level has left that step. The Subject must be a pointer to the level,
// since a stack dump is searched for that address.
type Subject interface {
	Snapshot() Snapshot
	// TimeOut fails the test and cancels its context.
	TimeOut(step int, cause string)
	// Abandon fails the test at the given calls, lets it go on without the code that
	// hangs there, and reports whether it has.
	Abandon(step int, calls stack.Stack, message string) bool
	// LoseBubble lets the test go on without its synctest bubble.
	LoseBubble(step int)
	// GiveUp stops the run, and makes this the last chance for teardown.
	GiveUp(cause string)
	// Rescue starts to tear the level down from another goroutine. If an obstacle is
	// given, it only says why that cannot be done.
	Rescue(step int, obstacle string)
}

// A Snapshot is the state of a level at one moment.
type Snapshot struct {
	*Limits
	T      *testing.T
	Node   *tree.Node
	Runner runner.State

	Step       int  // changes when the body ends, and around each cleanup
	InBody     bool // it is in a setup hook or its body
	InTeardown bool
	Ended      bool
	Waiting    bool // it is in the library's Run, Parallel or Acquire, or waits for a fixture
	Exposed    bool // it may be in Go's own Run or Parallel
	Frozen     bool // its bubble's time has not moved since it was cancelled, for all that is known

	LastChance bool // the process is about to end, after a signal or for -timeout
	Rescuing   bool
	Rescued    bool

	Ran    time.Duration // the time that counts toward Timeout
	Cause  string        // why it was cancelled before teardown, or empty
	Cutoff time.Duration // the most that a wait which begins now may take, or Forever
}

// Forever is the Cutoff of a run that has no -timeout.
const Forever = time.Duration(1<<63 - 1)

// Limits are the options of a suite that the watchdog enforces.
type Limits struct {
	Timeout, CleanupTimeout, AbandonAfter time.Duration
	TimeoutName, AbandonName              string        // where those two come from
	GiveUpAfter                           time.Duration // how long a hung test may hold up the process; zero is for ever
	Synctest                              bool
}
