package lifecycle

import (
	"time"

	"github.com/parasuite/parasuite/internal/profile"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// Parallel pauses the level as t.Parallel does, where that is allowed and has
// not happened yet.
func (l *Level) Parallel() {
	switch h := l.host; {
	case l.currentPhase() >= unwinding:
	case l.inSubtest():
		l.refuse("Parallel")
	case !h.wantsPause():
	case h.above.holder() != nil:
		l.logHeldAbove()
	case l.inBubble():
		l.Fatalf("%s", refusedInBubble["t.Parallel"])
	case h.holder() != nil:
		l.Errorf("Parallel was called while limit %q is held, which could deadlock: "+
			"call Parallel before Acquire (Options.Parallel does so for each method)", h.ownHeld()[0].Name)
	default:
		l.pause()
	}
}

// wantsPause reports whether nothing but a limit keeps h from pausing.
func (h *host) wantsPause() bool { return !h.serial && !get(&h.mu, &h.parallel) }

func (l *Level) pause() {
	h := l.host
	set(&h.mu, &h.parallel, true)
	if h.first.kind == suiteLevel {
		directory.notePause(h)
	}
	l.waitForSlot()
	l.haltIfStopping()
}

func (l *Level) waitForSlot() {
	l.addWaits(+1)
	defer l.addWaits(-1)
	l.host.first.addWaits(+1) // a nested suite pauses the test that runs it
	defer l.host.first.addWaits(-1)
	exitIfAbandoned()
	defer l.startSpan(profile.Span{Phase: "parallel"})()
	defer allowSecondPause()
	start := time.Now()
	l.t.Parallel()
	l.host.addWaited(time.Since(start))
}

// allowSecondPause stops the panic of t.Parallel on a test that is parallel
// already. Nothing else tells that an entry function has made the call.
func allowSecondPause() {
	if value := recover(); value != nil && !unofficial.IsSecondParallel(value) {
		panic(value)
	}
}
