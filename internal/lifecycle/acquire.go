package lifecycle

import (
	"github.com/parasuite/parasuite/internal/limit"
	"github.com/parasuite/parasuite/internal/profile"
)

// A hold is a unit of a limit that a host has taken.
type hold struct {
	limit   *limit.Limit
	endSpan func()
}

func (h hold) release() {
	h.endSpan()
	h.limit.Release()
}

// Acquire waits for a unit of each limit, or ends the test.
//
// It cannot deadlock with go test's -parallel slots, because a holder never
// needs a new slot: it does not pause, and has no paused subtest to wait for.
func (l *Level) Acquire(limits []*limit.Limit) {
	exitIfAbandoned()
	if l.inSubtest() {
		l.refuse("Acquire")
		return
	}
	plan, err := limit.Plan(l.host.allHeld(), limits)
	if err != nil {
		l.Fatalf("Acquire: %v", err)
	}
	for _, next := range plan {
		l.take(next)
	}
}

func (l *Level) take(next *limit.Limit) {
	switch h := l.host; {
	case l.currentPhase() >= unwinding:
		l.Fatalf("Acquire: limit %q was not taken, because teardown has begun: acquire it in the setup hook", next.Name)
	case get(&h.mu, &h.hasPaused) || directory.hasPausedBelow(h):
		l.Fatalf("Acquire: taking limit %q after a parallel subtest has started could deadlock: "+
			"acquire it first, or in the subtests", next.Name)
	case !l.waitFor(next):
		l.Fatalf("Acquire: limit %q was not taken, because the test's context is cancelled", next.Name)
	}
}

// waitFor takes a unit, unless the context is cancelled first.
func (l *Level) waitFor(next *limit.Limit) bool {
	span := profile.Span{Phase: "limit", Name: next.Name, Size: next.Size}
	defer l.beginWait(span)()
	if !next.Take(l.realContext()) {
		return false
	}
	span.Phase = "hold"
	l.host.keep(hold{next, l.startSpan(span)})
	return true
}

// keep has h hold a unit until the cleanups that are registered from now have run.
func (h *host) keep(unit hold) {
	kept := false
	h.first.whileOpen(func() {
		h.first.mark()
		h.mu.Lock()
		defer h.mu.Unlock()
		h.held, kept = append(h.held, unit), true
	})
	if !kept {
		unit.release()
	}
}

// ownHeld returns the limits that h holds.
func (h *host) ownHeld() (limits []*limit.Limit) {
	for _, held := range get(&h.mu, &h.held) {
		limits = append(limits, held.limit)
	}
	return limits
}

// allHeld returns the limits that h and the hosts above it hold.
func (h *host) allHeld() (limits []*limit.Limit) {
	for ; h != nil; h = h.above {
		limits = append(limits, h.ownHeld()...)
	}
	return limits
}

// holder returns the nearest host from h up that holds a limit. Either may be nil.
func (h *host) holder() *host {
	for h != nil && len(get(&h.mu, &h.held)) == 0 {
		h = h.above
	}
	return h
}

// logHeldForSuite says so if a limit keeps a suite's tests from running in parallel.
func (l *Level) logHeldForSuite() {
	if h := l.host.holder(); h != nil {
		set(&h.mu, &h.toldHeld, true)
		l.Logf("limit %q is held for the whole suite, so its tests run one by one", h.ownHeld()[0].Name)
	}
}

// logHeldAbove says so, once for each holder, if a limit keeps l from pausing.
func (l *Level) logHeldAbove() {
	if h := l.host.above.holder(); h != nil && !set(&h.mu, &h.toldHeld, true) {
		l.Logf("limit %q is held by %s, so its subtests run one by one: to overlap them, acquire it in each, or in SetupSubTest",
			h.ownHeld()[0].Name, h.t.Name())
	}
}
