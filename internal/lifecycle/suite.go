package lifecycle

import (
	"context"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/stop"
)

// Options are those of package suite, which documents them.
type Options struct {
	Parallel        bool
	Serial          []string
	Inherit         bool
	Timeout         time.Duration
	CleanupTimeout  time.Duration
	HandleInterrupt bool
}

const defaultCleanupTimeout = 30 * time.Second

// suite is what the levels of one suite share.
type suite struct {
	Options
	hooks Hook
	watch *stop.Watch
}

// Open makes l the level of a suite on t, which has the given hooks. It calls
// nothing of script yet.
func (l *Level) Open(t *testing.T, script Script, hooks Hook) {
	l.t, l.script, l.kind, l.phase = t, script, suiteLevel, running
	l.suite = &suite{Options: Options{CleanupTimeout: defaultCleanupTimeout}, hooks: hooks}
	l.mark()
	l.join()
	if test := l.enclosingTest(); test != nil {
		l.suite.watch = stop.Open(test.Context(), t, test.suite.watch)
	} else {
		l.suite.watch = stop.Open(context.Background(), t, nil)
	}
}

// Borrow makes l the level of a plain test, whose hooks and body the user calls.
func (l *Level) Borrow(t *testing.T, script Script) { l.Open(t, script, 0) }

// Ended reports whether a suite has been torn down.
func (l *Level) Ended() bool { return get(l, &l.phase) == ended }

// Nested reports whether the suite is run by a test or the SetupSuite of another.
func (l *Level) Nested() bool {
	for h := l.up; h != nil; h = h.above() {
		if h.kind != suiteLevel || get(h, &h.settingUp) {
			return true
		}
	}
	return false
}

func (l *Level) enclosingTest() *Level {
	test := l.up
	for test != nil && test.kind == suiteLevel {
		test = test.up
	}
	return test
}

// SetUp applies an open suite's options and runs its setup. The caller is the
// suite's body: it defers EndBody first, and runs a Test for each method after.
func (l *Level) SetUp(o Options) {
	if l.host.kind != suiteLevel && l.host.currentPhase() == waiting {
		l.refuse("suite.Run")
	}
	l.configure(o)
	if cause := l.suite.watch.Cause(); cause != "" {
		l.halted = true
		l.Errorf(notRun, cause)
		return // each test will say the same of itself
	}
	l.haltIfStopping()
	l.setUpSuite()
	l.logHeld()
}

func (l *Level) setUpSuite() {
	h := l.host
	defer set(h, &h.settingUp, get(h, &h.settingUp))
	set(h, &h.settingUp, true)
	for _, s := range stages[suiteLevel] {
		if l.setUp(s) {
			l.t.Cleanup(l.cleanupFor(s.teardown))
		}
	}
}

func (l *Level) configure(o Options) {
	if o.CleanupTimeout == 0 {
		o.CleanupTimeout = defaultCleanupTimeout
	}
	l.suite.Options = o
	l.suite.watch.Reserve(o.CleanupTimeout)
	if o.HandleInterrupt {
		l.suite.watch.HandleInterrupt()
	}
}
