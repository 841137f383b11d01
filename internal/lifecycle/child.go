package lifecycle

// Test runs child as the suite's test method of the given name.
func (l *Level) Test(child *Level, name string, script Script) {
	child.script, child.kind, child.method = script, testLevel, name
	for _, serial := range l.suite.Serial {
		child.serial = child.serial || serial == name
	}
	l.run(child, name)
}

// Subtest runs child as a subtest of l, and returns what t.Run does.
func (l *Level) Subtest(child *Level, name string, script Script) bool {
	switch phase := l.currentPhase(); {
	case phase == waiting:
		l.refuse("Run")
		return false
	case phase >= unwinding:
		l.Errorf("Run was called during teardown, when Go starts no subtests: call it from the test's body")
		return false
	}
	child.script, child.kind, child.method = script, subtestLevel, l.method
	return l.run(child, name)
}

func (l *Level) run(child *Level, name string) bool {
	child.suite, child.up, child.host = l.suite, l, child
	l.clock.Pause()
	l.host.countRunning(+1)
	ok := l.t.Run(name, child.start)
	l.host.countRunning(-1)
	l.clock.Resume()
	if get(child, &child.phase) == running { // t.Run returned before it ended
		l.notePause(child)
	}
	return ok
}

func (l *Level) countRunning(delta int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running += delta
}

func (l *Level) notePause(child *Level) {
	set(child, &child.parallel, true)
	h := l.host
	h.mu.Lock()
	defer h.mu.Unlock()
	h.hasPaused = true
	h.ensureEnd() // t holds on to paused subtests, and through them to the script
}
