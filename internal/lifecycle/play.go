package lifecycle

import "testing"

// testFunc returns the function that t.Run calls for a test or subtest. If a
// hook or the body does not return, neither does that: its goroutine exits, as
// after t.FailNow.
//
// The calls that lead to t.Run and t.Cleanup are kept few, here and in package
// suite. Both record the whole stack, and that is most of what a test costs.
func (l *Level) testFunc() func(*testing.T) {
	return func(t *testing.T) {
		defer l.EndBody()
		l.begin(t)
		if l.suite.Synctest && l.kind == testLevel {
			l.playInBubble()
			return
		}
		for _, s := range stages[l.kind] {
			if l.setUp(s) {
				t.Cleanup(l.cleanupFor(s.teardown))
			}
		}
		l.caller()(l, call{hook: Body})
	}
}

func (l *Level) begin(t *testing.T) {
	l.occupy(t)
	l.host.serial = l.kind == testLevel && contains(l.suite.Serial, l.method)
	l.t, l.phase = t, running
	l.suite.sentry.add(l)
	l.watchForFailure()
	l.script.Begin(t)
	l.haltIfStopping()
	if l.kind == testLevel && l.suite.Parallel && l.host.wantsPause() && l.host.holder() == nil {
		l.pause()
	}
}

// setUpAll runs all of l's setup hooks.
func (l *Level) setUpAll() {
	for _, s := range stages[l.kind] {
		if l.setUp(s) {
			l.t.Cleanup(l.cleanupFor(s.teardown))
		}
	}
}

// setUp calls a stage's setup hook, and reports whether the caller has a
// teardown hook to register. If the setup hook does not return, setUp does so
// itself, unless the hook has skipped and so set nothing up.
func (l *Level) setUp(s stage) (teardown bool) {
	returned := false
	defer func() {
		if !returned && l.Has(s.teardown) && (l.t.Failed() || l.halted) {
			l.t.Cleanup(l.cleanupFor(s.teardown))
		}
	}()
	if l.Has(s.setup) {
		l.caller()(l, call{hook: s.setup})
	}
	returned = true
	return l.Has(s.teardown)
}

// EndBody is called when nothing is left of l but parallel subtests and teardown.
func (l *Level) EndBody() {
	l.failIfStopped()
	if l.kind != suiteLevel && l.host.isRunningSubtest() {
		l.Errorf("the test returned before a call of Run on another goroutine did: wait for it")
	}
	l.noteFailure()
	if l.leaveRunning() == ended {
		l.suite.sentry.remove(l)
	}
}

// leaveRunning moves l on from its body, and returns the new phase.
func (l *Level) leaveRunning() phase {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.phase != running {
		return l.phase
	}
	l.phase, l.step = waiting, l.step+1
	if l.ctx != nil || l.worker != nil {
		l.mark() // it runs first: it cancels the context, and starts CleanupTimeout
	} else if l.pending.isNone() {
		l.phase = ended
	}
	return l.phase
}
