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

// A Suite is one run of a suite: its outermost level, and what all its levels share.
// Its caller opens it, configures it, sets it up, and runs a level for each method.
type Suite struct {
	Options
	level        *Level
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
func (s *Suite) isSerial(method string) bool {
	for _, name := range s.Serial {
		if name == method {
			return true
		}
	}
	return false
}

// cutoff returns when a wait in teardown must end for go test's -timeout. It is
// zero if there is none, or the caller's time is fake.
func (s *Suite) cutoff() time.Time {
	if unofficial.InBubble() {
		return time.Time{}
	}
	return s.watch.Cutoff()
}

// Has reports whether the suite has a hook.
func (s *Suite) Has(h hook.Hook) bool { return s.hooks&h != 0 }

// Open starts a suite on t, with l as its level and the given hooks. It calls nothing
// of script yet.
func Open(l *Level, t *testing.T, script Script, hooks hook.Hook) *Suite {
	Borrow(l, t, script)
	if l.suite.bornInBubble {
		l.Fatalf("%s", refusedInBubble["suite.Run"])
	}
	l.suite.hooks, l.suite.opened = hooks, true
	l.suite.watch.Open(onStop)
	latestSuite.Store(t)
	return l.suite
}

// Borrow makes l the level of a plain test, whose hooks and body the user calls.
// Nothing stops it early, and the watchdog does not look at it.
func Borrow(l *Level, t *testing.T, script Script) {
	l.script, l.kind, l.up = script, suiteLevel, directory.Nearest(t)
	l.suite = &Suite{level: l, Options: Options{CleanupTimeout: stop.DefaultCleanupTimeout}, profiled: profile.On(), bornInBubble: unofficial.InBubble()}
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
func (s *Suite) Nested() (nested bool) {
	for up := s.level.up; up != nil && !nested; up = up.up {
		nested = suiteInSetup(up) != nil
	}
	return nested || enclosingTest(s.level) != nil
}

// suiteInSetup returns the suite whose SetupSuite is running on l's T, or nil.
func suiteInSetup(l *Level) (setup *Level) {
	l.first.whileOpen(func() { setup = l.first.settingUp })
	return setup
}

// CallOptionsHook calls SuiteOptions. That comes before there is a runner to choose.
func (s *Suite) CallOptionsHook() { (*runnable)(s.level).Guard(runner.Call{Hook: hook.SuiteOptions}) }

// SetUp runs the setup of a configured suite, whose type has the given name. The
// caller is the suite's body: it defers EndBody first, and runs a Test for each
// method after.
func (s *Suite) SetUp(name string) {
	l, first := s.level, s.level.first
	if first.kind != suiteLevel && first.currentPhase() == waiting {
		l.refuse("suite.Run")
	}
	if s.TearDownFirst {
		s.pausedBefore = unofficial.TestOf(l.t).PausedSubtests()
	}
	s.startWatching()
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

func (s *Suite) startWatching() {
	l := s.level
	if s.AbandonAfter > 0 {
		l.runner = new(runner.Worker)
	}
	if deadline, ok := l.t.Deadline(); ok {
		s.watch.Reserve(deadline, s.CleanupTimeout)
	}
	stop.Poll() // Ctrl-C may have ended the idle child, and a new one would know nothing of it.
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

// end is the part of a level's end that only a suite has.
func (s *Suite) end() {
	l := s.level
	for _, test := range s.watch.Close() {
		l.Errorf("%s failed after it had ended, and no test above it was left to fail: see standard error", test)
	}
	l.failIfStopped()
	endTurn(l)
	if s.endSpan != nil {
		s.endSpan()
	}
}
