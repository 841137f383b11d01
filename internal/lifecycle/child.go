package lifecycle

import "sync/atomic"

// Test makes l the level of a suite's test method, ready for the suite's Run.
func (l *Level) Test(script Script, method string) *Level {
	l.script, l.kind, l.method = script, testLevel, method
	return l
}

// Subtest makes l the level of a subtest, ready for its parent's Run.
func (l *Level) Subtest(script Script) *Level {
	l.script, l.kind = script, subtestLevel
	return l
}

// Run runs child as a subtest of l's t, and returns what t.Run does.
func (l *Level) Run(name string, child *Level) bool {
	l.addWaits(+1)
	defer l.addWaits(-1)
	if !l.admit(child) {
		return false
	}
	atomic.AddInt32(&l.host.running, +1)
	ok := l.t.Run(name, child.testFunc())
	atomic.AddInt32(&l.host.running, -1)
	if get(&child.mu, &child.phase) == running { // t.Run returned before it ended
		l.host.notePause(child.host)
	}
	return ok
}

// admit makes child one of l's, unless it is too late for that.
func (l *Level) admit(child *Level) bool {
	exitIfAbandoned()
	switch phase := l.currentPhase(); {
	case l.inBubble():
		l.Fatalf("%s", refusedInBubble["t.Run"])
	case phase == waiting:
		l.refuse("Run")
		return false
	case phase >= unwinding:
		l.Errorf("Run was called during teardown, when Go starts no subtests: call it from the test's body")
		return false
	}
	child.suite, child.up = l.suite, l
	if child.kind == subtestLevel {
		child.method = l.method
	}
	return true
}

// notePause records that child has paused, which t.Parallel does not tell.
func (h *host) notePause(child *host) {
	set(&child.mu, &child.parallel, true)
	set(&h.mu, &h.hasPaused, true)
	h.first.whileOpen(h.first.ensureEnd) // t holds on to paused subtests, and through them to the script
}
