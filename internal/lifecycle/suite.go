package lifecycle

import (
	"context"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/hook"
	"github.com/parasuite/parasuite/internal/profile"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stop"
	"github.com/parasuite/parasuite/internal/unofficial"
	"github.com/parasuite/parasuite/internal/watchdog"
)

// suite is what the levels of one suite share.
type suite struct {
	Options
	limits       watchdog.Limits
	hooks        hook.Hook
	watch        *stop.Watch
	profiled     bool
	opened       bool // it is not borrowed
	bornInBubble bool // its T is that of a synctest bubble
	isolation    isolation
	endSpan      func() // nil until it is set up
	pausedBefore int    // the subtests of its T that had paused when it began
}

// isSerial reports whether a method is listed in Options.Serial.
func (s *suite) isSerial(method string) bool {
	for _, name := range s.Serial {
		if name == method {
			return true
		}
	}
	return false
}

// cutoff returns when a wait in teardown must end for go test's -timeout. It is
// zero if there is none, or the caller's time is fake.
func (s *suite) cutoff() time.Time {
	if unofficial.InBubble() {
		return time.Time{}
	}
	return s.watch.Cutoff()
}

// Open makes l the level of a suite on t, which has the given hooks. It calls
// nothing of script yet.
func (l *Level) Open(t *testing.T, script Script, hooks hook.Hook) {
	l.Borrow(t, script)
	if l.suite.bornInBubble {
		l.Fatalf("%s", refusedInBubble["suite.Run"])
	}
	l.suite.hooks, l.suite.opened = hooks, true
	l.suite.watch.Open(onStop)
	latestSuite.Store(t)
}

// Borrow makes l the level of a plain test, whose hooks and body the user calls.
// Nothing stops it early, and the watchdog does not look at it.
func (l *Level) Borrow(t *testing.T, script Script) {
	l.script, l.kind, l.up = script, suiteLevel, directory.Nearest(t)
	l.suite = &suite{Options: Options{CleanupTimeout: stop.DefaultCleanupTimeout}, profiled: profile.On(), bornInBubble: unofficial.InBubble()}
	if l.up != nil && l.up.node.T == t {
		l.open(t, l.up)
	} else {
		l.open(t, l)
		l.node.Expose()
		inheritLimits(l)
		if !isZero(t) { // it would never be removed
			directory.Add(t, l)
		}
	}
	t.Cleanup(l.cleanup)
	if test := enclosingTest(l); test != nil && !l.suite.bornInBubble {
		l.suite.watch = stop.New(test.realContext(), test.suite.watch)
	} else {
		l.suite.watch = stop.New(context.Background(), nil)
	}
}

// enclosingTest returns the nearest test or subtest above l, or nil.
func enclosingTest(l *Level) *Level {
	test := l.up
	for test != nil && test.kind == suiteLevel {
		test = test.up
	}
	return test
}

// Nested reports whether the suite is run by a test or the SetupSuite of another.
func (l *Level) Nested() (nested bool) {
	for up := l.up; up != nil && !nested; up = up.up {
		nested = up.suiteInSetup() != nil
	}
	return nested || enclosingTest(l) != nil
}

// suiteInSetup returns the suite whose SetupSuite is running on l's T, or nil.
func (l *Level) suiteInSetup() (setup *Level) {
	l.first.whileOpen(func() { setup = l.first.settingUp })
	return setup
}

// Configure gives an open suite its options. It fails for a bad flag, and for an
// option that this binary cannot serve.
func (l *Level) Configure(o Options) error { return l.suite.apply(o) }

// SetUp runs the setup of a configured suite, whose type has the given name. The
// caller is the suite's body: it defers EndBody first, and runs a Test for each
// method after.
func (l *Level) SetUp(name string) {
	s, first := l.suite, l.first
	if first.kind != suiteLevel && first.currentPhase() == waiting {
		l.refuse("suite.Run")
	}
	if s.TearDownFirst {
		s.pausedBefore = unofficial.TestOf(l.t).PausedSubtests()
	}
	l.startWatching()
	s.endSpan = l.startSpan(profile.Span{
		Phase: "suite", Name: name, Slots: flags.Slots(),
		Parallel: s.Parallel, Serial: s.Serial, Isolate: s.Isolate, Synctest: s.Synctest, Ordered: s.Ordered,
	})
	if s.isolation == inTurn {
		awaitTurn(l)
	}
	if cause := s.watch.Cause(); cause != "" {
		l.halt()
		l.Errorf(notRun, cause)
		return // each test will say the same of itself
	}
	l.haltIfStopping()

	var outer *Level
	first.whileOpen(func() { outer, first.settingUp = first.settingUp, l })
	defer first.whileOpen(func() { first.settingUp = outer })
	for _, stage := range stages[suiteLevel] {
		l.setUp(stage)
	}
	if holder, limit := l.node.Holder(); holder != nil {
		holder.TellOnce()
		l.Logf("limit %q is held for the whole suite, so its tests run one by one", limit)
	}
}

func (l *Level) startWatching() {
	s := l.suite
	if s.AbandonAfter > 0 {
		l.runner = new(runner.Worker)
	}
	if deadline, ok := l.t.Deadline(); ok {
		s.watch.Reserve(deadline, s.CleanupTimeout)
	}
	if s.HandleInterrupt {
		s.watch.HandleInterrupt()
	} else if !stop.HasMain() {
		s.watch.HandleCtrlC()
	}
	dog.Add(&l.entry, (*watched)(l))
	if s.watch.Cause() != "" || s.Timeout > 0 || s.AbandonAfter > 0 || s.Synctest {
		dog.Wake()
	}
}

// endSuite is the part of end that only a suite has.
func (l *Level) endSuite() {
	for _, test := range l.suite.watch.Close() {
		l.Errorf("%s failed after it had ended, and no test above it was left to fail: see standard error", test)
	}
	l.failIfStopped()
	endTurn(l)
	if l.suite.endSpan != nil {
		l.suite.endSpan()
	}
}
