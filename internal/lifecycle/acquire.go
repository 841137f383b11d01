package lifecycle

import "github.com/parasuite/parasuite/internal/limit"

// Acquire waits for a unit of each limit, or ends the test.
//
// It cannot deadlock with go test's -parallel slots, because a holder never
// needs a new slot: it does not pause, and has no paused subtest to wait for.
func (l *Level) Acquire(limits []*limit.Limit) {
	if l.inSubtest() {
		l.refuse("Acquire")
		return
	}
	plan, err := limit.Plan(heldFrom(l.host), limits)
	if err != nil {
		l.Fatalf("Acquire: %v", err)
	}
	for _, next := range plan {
		l.take(next)
	}
}

func (l *Level) take(next *limit.Limit) {
	h := l.host
	switch {
	case l.currentPhase() >= unwinding:
		l.Fatalf("Acquire: limit %q was not taken, because teardown has begun: acquire it in the setup hook", next.Name)
	case get(h, &h.hasPaused):
		l.Fatalf("Acquire: taking limit %q after a parallel subtest has started could deadlock: "+
			"acquire it first, or in the subtests", next.Name)
	case !l.waitFor(next):
		l.Fatalf("Acquire: limit %q was not taken, because the test's context is cancelled", next.Name)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.held = append(h.held, next)
	h.mark()
}

// waitFor takes a unit. The wait counts against no test's timeout, not even
// that of a test which runs this suite.
func (l *Level) waitFor(next *limit.Limit) bool {
	for h := l.host; h != nil; h = h.above() {
		h.clock.Pause()
		defer h.clock.Resume()
	}
	return next.Take(l.Context())
}

// heldFrom returns the limits that a host, which may be nil, and those above it hold.
func heldFrom(host *Level) (held []*limit.Limit) {
	for h := host; h != nil; h = h.above() {
		held = append(held, get(h, &h.held)...)
	}
	return held
}

// logHeld says so if a limit keeps the suite's tests from running in parallel.
func (l *Level) logHeld() {
	if held := heldFrom(l.host); len(held) > 0 {
		l.Logf("limit %q is held for the whole suite, so its tests run one by one", held[0].Name)
	}
}
