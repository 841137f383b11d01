package lifecycle

import (
	"github.com/parasuite/parasuite/internal/limit"
	"github.com/parasuite/parasuite/internal/profile"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/tree"
)

// Acquire waits for a unit of each limit, or ends the test.
//
// It cannot deadlock with go test's -parallel slots, because a holder never
// needs a new slot: it does not pause, and has no paused subtest to wait for.
func (l *Level) Acquire(limits []*limit.Limit) {
	runner.ExitIfAbandoned()
	if l.inSubtest() {
		l.refuse("Acquire")
		return
	}
	if l.kind == tableLevel {
		l.Fatalf("Acquire was called in a method that returns a Table, which only lists rows: call it in SetupTest, or in a row")
	}
	plan, err := limit.Plan(l.node.Held(), limits)
	if err != nil {
		l.Fatalf("Acquire: %v", err)
	}
	for _, next := range plan {
		switch {
		case l.currentPhase() >= finishing:
			l.Fatalf("Acquire: limit %q was not taken, because teardown has begun: acquire it in the setup hook", next.Name)
		case l.node.State().HasPaused || directory.HasPausedBelow(l.node.T):
			l.Fatalf("Acquire: taking limit %q after a parallel subtest has started could deadlock: "+
				"acquire it first, or in the subtests", next.Name)
		}
		if err := l.take(next); err != nil {
			l.Fatalf("Acquire: limit %q was not taken, because %v", next.Name, err)
		}
	}
}

// take waits for a unit, unless the context is cancelled first. The unit is released
// when the last level on l's T ends.
func (l *Level) take(next *limit.Limit) error {
	span := profile.Span{Phase: "limit", Name: next.Name, Size: next.Size}
	defer l.beginWait(span)()
	release, err := next.Take(l.realContext())
	if err != nil {
		return err
	}
	span.Phase = "hold"
	endSpan := l.startSpan(span)
	hold := tree.Hold{Limit: next, Release: func() { endSpan(); release() }}
	if !l.first.whileOpen(func() { l.node.Keep(hold) }) {
		hold.Release()
	}
	return nil
}
