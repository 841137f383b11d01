package lifecycle

import (
	"time"

	"github.com/parasuite/parasuite/internal/profile"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// Parallel pauses the level as t.Parallel does, where that is allowed and has
// not happened yet.
func (l *Level) Parallel() {
	above, aboveLimit := l.node.Parent.Holder()
	holder, ownLimit := l.node.Holder()
	switch {
	case l.currentPhase() >= tearingDown:
	case l.inSubtest():
		l.refuse("Parallel")
	case l.currentPhase() == finishing, !l.mayPause():
	case above != nil:
		if above.TellOnce() {
			l.Logf("limit %q is held by %s, so its subtests run one by one: to overlap them, acquire it in each, or in SetupSubTest",
				aboveLimit, above.T.Name())
		}
	case l.inBubble():
		l.Fatalf("%s", refusedInBubble["t.Parallel"])
	case holder != nil:
		l.Errorf("Parallel was called while limit %q is held, which could deadlock: "+
			"call Parallel before Acquire (Options.Parallel does so for each method)", ownLimit)
	default:
		l.pause()
	}
}

// mayPause reports whether nothing but a limit keeps l's T from pausing.
func (l *Level) mayPause() bool {
	first, s := l.first, l.first.suite
	switch {
	case l.node.State().Parallel, l.suite.isolation == inTurn, s.isolation == inTurn:
		return false
	case first.kind == testLevel, first.kind == tableLevel:
		return !s.Ordered && !s.isSerial(first.method) && s.isolation != inChild
	}
	return true
}

func (l *Level) pause() {
	l.node.NotePause()
	if l.first.kind == suiteLevel {
		directory.NotePause(l.node.T)
	}
	l.waitForSlot()
	l.haltIfStopping()
}

func (l *Level) waitForSlot() {
	l.addWaits(+1)
	defer l.addWaits(-1)
	l.first.addWaits(+1) // a nested suite pauses the test that runs it
	defer l.first.addWaits(-1)
	runner.ExitIfAbandoned()
	defer l.startSpan(profile.Span{Phase: "parallel"})()
	defer allowSecondPause()
	start := time.Now()
	l.t.Parallel()
	l.node.AddWaited(time.Since(start))
}

// allowSecondPause stops the panic of t.Parallel on a test that is parallel
// already. Nothing else tells that an entry function has made the call.
func allowSecondPause() {
	if value := recover(); value != nil && !unofficial.IsSecondParallel(value) {
		panic(value)
	}
}
