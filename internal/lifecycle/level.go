package lifecycle

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// A Script is the user's code that a level runs.
type Script interface {
	// Begin is called on the level's goroutine, before any hook or pause.
	Begin(t *testing.T)
	// Rebind is called before any hook, if the level has moved to a bubble's T.
	Rebind(t *testing.T)
	// Call calls the body, or one of the hooks that the suite has.
	Call(Hook)
	// Line is where a message points that no call of the user's has caused.
	Line() stack.Line
	// Hint returns lines to add to the report of a panic.
	Hint() string
	// End is called after the last cleanup that the level knows of. It is
	// always called for a suite, and for a test only if t can keep it alive.
	End()
}

// A Level is one run of a suite, a test or a subtest.
type Level struct {
	script   Script
	method   string // of a test or subtest
	suite    *suite
	up       *Level // the parent; for a suite, the nearest level on or above its T
	host     *host
	ownHost  host // what host points to, unless the level shares its T
	asserter Asserter
	post     post // the sentry's
	kind     kind
	halted   bool  // it has been told of an early stop
	helper   int32 // atomic: 1 if the library's frames are to be marked as helpers

	mu        sync.Mutex // guards what follows
	t         *testing.T // the host's or the bubble's; the level's own goroutines need no lock
	phase     phase
	pending   pending
	step      int32 // changes when the body ends, and around each cleanup
	waits     int32 // calls of Run, Parallel, Acquire or Await in progress
	stopwatch clock.Stopwatch
	ctx       context.Context
	cancel    context.CancelFunc
	cause     string  // why the level itself was cancelled before teardown
	worker    *worker // nil until it is needed, and once it is abandoned
	outlived  bool    // a worker has been abandoned, and may still use the script
	bubble    *bubble // nil unless the level is in one
}

type kind uint8

const (
	suiteLevel kind = iota
	testLevel
	subtestLevel
)

type phase uint8

// The package's comment explains the phases.
const (
	unstarted phase = iota
	running
	waiting
	unwinding
	ended
)

// Method returns the name of the test method that l is, or is a subtest of.
func (l *Level) Method() string { return l.method }

// Waited returns how long l has waited in Parallel, Acquire and Await.
func (l *Level) Waited() time.Duration { return get(&l.host.mu, &l.host.waited) }

// Ended reports whether l has been torn down.
func (l *Level) Ended() bool { return get(&l.mu, &l.phase) == ended }

// now returns l's phase. From Go 1.24, t's context tells that unwinding has
// begun even before the first of our cleanups. l.mu must be held.
func (l *Level) now() phase {
	if l.phase == waiting {
		if t, ok := testing.TB(l.host.t).(interface{ Context() context.Context }); ok && t.Context().Err() != nil {
			return unwinding
		}
	}
	return l.phase
}

func (l *Level) currentPhase() phase {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.now()
}

// addWaits counts the waits during which l is neither timed nor abandoned.
func (l *Level) addWaits(n int32) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.timeRun()
	l.waits += n
	l.timeRun()
}

// timeRun returns the time that counts toward l's Timeout, or zero if it has none.
// l.mu must be held. In a bubble, whose time is fake, it only stops the count
// until the sentry's next round.
func (l *Level) timeRun() time.Duration {
	if l.kind == suiteLevel || l.suite.Timeout == 0 {
		return 0
	}
	return l.stopwatch.Observe(l.waits == 0 && !unofficial.InBubble())
}

// get reads a field that mu guards.
func get[V any](mu *sync.Mutex, field *V) V {
	mu.Lock()
	defer mu.Unlock()
	return *field
}

// set writes a field that mu guards, and returns its old value.
func set[V any](mu *sync.Mutex, field *V, value V) (old V) {
	mu.Lock()
	defer mu.Unlock()
	old, *field = *field, value
	return old
}
