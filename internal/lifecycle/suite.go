package lifecycle

import (
	"context"
	"testing"

	"github.com/parasuite/parasuite/internal/profile"
	"github.com/parasuite/parasuite/internal/stop"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// suite is what the levels of one suite share.
type suite struct {
	Options
	timeoutName, abandonName string // where those two options come from

	hooks        Hook
	watch        *stop.Watch
	sentry       *sentry
	profiled     bool
	opened       bool   // it is not borrowed
	bornInBubble bool   // its T is that of a synctest bubble
	endSpan      func() // nil until it is set up
}

// Open makes l the level of a suite on t, which has the given hooks. It calls
// nothing of script yet.
func (l *Level) Open(t *testing.T, script Script, hooks Hook) {
	l.Borrow(t, script)
	if l.suite.bornInBubble {
		l.Fatalf("%s", refusedInBubble["suite.Run"])
	}
	l.suite.hooks, l.suite.opened = hooks, true
	l.suite.watch.Open(l.suite.sentry.alert)
}

// Borrow makes l the level of a plain test, whose hooks and body the user calls.
// Nothing stops it early, and no sentry looks at it.
func (l *Level) Borrow(t *testing.T, script Script) {
	l.t, l.script, l.kind, l.phase = t, script, suiteLevel, running
	l.suite = &suite{Options: Options{CleanupTimeout: DefaultCleanupTimeout}, profiled: profile.On(), bornInBubble: unofficial.InBubble()}
	l.mark()
	l.join()
	if test := l.enclosingTest(); test != nil && !l.suite.bornInBubble {
		l.suite.watch = stop.New(test.realContext(), test.suite.watch)
	} else {
		l.suite.watch = stop.New(context.Background(), nil)
	}
}

// join finds a new suite's place among the levels that are open.
func (l *Level) join() {
	h := directory.nearest(l.t)
	if h == nil {
		l.suite.sentry = new(sentry)
	} else {
		l.up, l.suite.sentry = h.first, h.first.suite.sentry
	}
	if h != nil && h.t == l.t {
		l.host = h
		return
	}
	l.occupy(l.t)
	l.host.exposed, l.host.hasPlain = true, true
	if l.t.Name() != "" { // a zero T would never be removed
		directory.add(l.host)
	}
}

// Nested reports whether the suite is run by a test or the SetupSuite of another.
func (l *Level) Nested() bool {
	for up := l.up; up != nil; up = up.up {
		if up.kind != suiteLevel || get(&up.host.mu, &up.host.settingUp) {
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

// Configure gives an open suite its options. It fails for a bad flag, and for an
// option that this binary cannot serve.
func (l *Level) Configure(o Options) error { return l.suite.apply(o) }

// SetUp runs the setup of a configured suite, whose type has the given name. The
// caller is the suite's body: it defers EndBody first, and runs a Test for each
// method after.
func (l *Level) SetUp(name string) {
	if first := l.host.first; first.kind != suiteLevel && first.currentPhase() == waiting {
		l.refuse("suite.Run")
	}
	l.startWatching()
	l.suite.endSpan = l.startSpan(profile.Span{Phase: "suite", Name: name, Parallel: l.suite.Parallel, Serial: l.suite.Serial})
	if cause := l.suite.watch.Cause(); cause != "" {
		l.halted = true
		l.Errorf(notRun, cause)
		return // each test will say the same of itself
	}
	l.haltIfStopping()
	h := l.host
	defer set(&h.mu, &h.settingUp, set(&h.mu, &h.settingUp, true))
	l.setUpAll()
	l.logHeldForSuite()
}

func (l *Level) startWatching() {
	s := l.suite
	if deadline, ok := l.t.Deadline(); ok {
		s.watch.Reserve(deadline, s.CleanupTimeout)
	}
	if s.HandleInterrupt {
		s.watch.HandleInterrupt()
	}
	s.sentry.add(l)
	if s.watch.Cause() != "" {
		s.sentry.alert()
	} else if s.Timeout > 0 || s.AbandonAfter > 0 || s.Synctest {
		s.sentry.patrol(s.tick())
	}
}

// endSuite is the part of end that only a suite has.
func (l *Level) endSuite() {
	for _, test := range l.suite.watch.Close() {
		l.Errorf("%s failed after it had ended, and no test above it was left to fail: see standard error", test)
	}
	l.failIfStopped()
	if l.suite.endSpan != nil {
		l.suite.endSpan()
	}
}
