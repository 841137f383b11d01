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
	if !l.admit(child) {
		return false
	}
	l.clock.Pause()
	atomic.AddInt32(&l.host.running, +1)
	ok := l.t.Run(name, child.testFunc())
	atomic.AddInt32(&l.host.running, -1)
	l.clock.Resume()
	if get(child, &child.phase) == running { // t.Run returned before it ended
		l.notePause(child)
	}
	return ok
}

// admit makes child one of l's, unless it is too late for that.
func (l *Level) admit(child *Level) bool {
	switch phase := l.currentPhase(); {
	case phase == waiting:
		l.refuse("Run")
		return false
	case phase >= unwinding:
		l.Errorf("Run was called during teardown, when Go starts no subtests: call it from the test's body")
		return false
	}
	child.suite, child.up, child.host = l.suite, l, child
	if child.kind == subtestLevel {
		child.method = l.method
		return true
	}
	for _, name := range l.suite.Serial {
		child.serial = child.serial || name == child.method
	}
	return true
}

func (l *Level) isRunningSubtest() bool { return atomic.LoadInt32(&l.running) > 0 }

func (l *Level) notePause(child *Level) {
	set(child, &child.parallel, true)
	h := l.host
	h.mu.Lock()
	defer h.mu.Unlock()
	h.hasPaused = true
	h.ensureEnd() // t holds on to paused subtests, and through them to the script
}
