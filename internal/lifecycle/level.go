package lifecycle

import (
	"context"
	"sync"
	"testing"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/hook"
	"github.com/parasuite/parasuite/internal/isolate"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/tree"
	"github.com/parasuite/parasuite/internal/watchdog"
)

// A Script is the user's code that a level runs.
type Script interface {
	// Begin is called on the test's goroutine, before any hook or pause.
	Begin(t *testing.T)
	// Rebind is called before any hook, if the level has moved to a bubble's T.
	Rebind(t *testing.T)
	// Call calls the body, or one of the hooks that the suite has.
	Call(hook.Hook)
	// Line is where a message points that no call of the user's has caused.
	Line() stack.Line
	// Step names the suite, and the part of it that leads to the level.
	Step() (suite string, step isolate.Step)
	// Hint returns lines to add to the report of a panic that a zero field could cause.
	Hint() string
	// Record is called when the result is known: before End, and after a rescue.
	Record()
	// End is called after the last cleanup.
	End()
}

// A Level is one run of a suite, a table, a test or a subtest. It holds by value what each
// test would otherwise allocate.
type Level struct {
	// These are set before any of the user's code runs, and never change.
	script  Script
	kind    kind
	method  string // of a test or subtest
	suite   *Suite
	up      *Level     // the parent; for a suite, the nearest level on or above its T
	first   *Level     // the first level on its T, and so the last to end; often itself
	node    *tree.Node // first's ownNode
	ownNode tree.Node
	cleanup func() // what it gives to t.Cleanup

	handle Handle
	entry  watchdog.Entry

	mu            sync.Mutex    // guards what follows
	t             *testing.T    // the node's or the bubble's; the level's own goroutines need no lock
	runner        runner.Runner // likewise
	phase         phase
	teardown      steps
	contexts      contexts
	step          int // changes when the body ends, and around each step of teardown
	waits         int // the calls of Run, Parallel, Acquire or Await in progress
	stopwatch     clock.Stopwatch
	owed          hook.Hook     // the teardown hook of the setup hook that is running
	rescue        chan struct{} // nil unless a rescue has begun, and closed after it
	tempDirs      []tempDir
	hasGoroutines bool   // Go has been called
	halted        bool   // it has been told of an early stop
	settingUp     *Level // the suite whose SetupSuite is running on its T; only first has this
}

type kind uint8

const (
	suiteLevel kind = iota
	tableLevel      // it lists rows, which are its tests
	testLevel
	subtestLevel
)

type phase uint8

// The package's comment explains the phases.
const (
	unstarted phase = iota
	running
	finishing // only under TearDownFirst
	waiting
	tearingDown
	ended
)

// Test makes l the level of a test method or a row, ready for its parent's Run.
func (l *Level) Test(script Script, method string) *Level {
	l.script, l.kind, l.method = script, testLevel, method
	return l
}

// Table makes l the level of a method that lists rows, ready for the suite's Run.
func (l *Level) Table(script Script, method string) *Level {
	l.script, l.kind, l.method = script, tableLevel, method
	return l
}

// Subtest makes l the level of a subtest, ready for its parent's Run.
func (l *Level) Subtest(script Script) *Level {
	l.script, l.kind = script, subtestLevel
	return l
}

// Method returns the name of the test method that l is, or is a subtest of.
func (l *Level) Method() string { return l.method }

// Node returns the state of l's T.
func (l *Level) Node() *tree.Node { return l.node }

// Started reports whether t.Run has accepted l.
func (l *Level) Started() bool { return l.currentPhase() != unstarted }

// Ended reports whether l has been torn down.
func (l *Level) Ended() bool { return l.currentPhase() == ended }

// T returns the level's *testing.T, for the user, who may start plain subtests or
// a suite on it.
func (l *Level) T() *testing.T {
	runner.ExitIfAbandoned()
	if first := l.first; !l.node.State().Exposed {
		first.whileOpen(func() {
			directory.Add(l.node.T, first)
			l.node.Expose()
		})
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.t
}

// IsOn reports whether t is the level's *testing.T.
func (l *Level) IsOn(t *testing.T) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.t == t
}

// directory has the first level on each T that the user has, and may pass to a
// suite or a fixture.
var directory tree.Directory[Level]

// open starts l on t, which it shares with first unless that is l itself.
func (l *Level) open(t *testing.T, first *Level) {
	l.first, l.node = first, &first.ownNode
	if first == l {
		l.node.T = t
		if l.up != nil {
			l.node.Parent = l.up.node
		}
	}
	l.t, l.runner, l.phase, l.cleanup = t, runner.Inline{}, running, l.nextCleanup
}

// phaseLocked returns l's phase. From Go 1.24, t's context tells that teardown has
// begun even before the first of our cleanups. l.mu must be held.
func (l *Level) phaseLocked() phase {
	if l.phase == waiting {
		if t, ok := testing.TB(l.t).(interface{ Context() context.Context }); ok && l.t == l.node.T && t.Context().Err() != nil {
			return tearingDown
		}
	}
	return l.phase
}

func (l *Level) currentPhase() phase {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.phaseLocked()
}

// whileOpen calls fn with l.mu held, unless l has ended. It reports whether it has.
func (l *Level) whileOpen(fn func()) (called bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.phase == ended {
		return false
	}
	fn()
	return true
}
