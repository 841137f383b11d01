package lifecycle

import (
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/stop"
	"github.com/parasuite/parasuite/internal/watchdog"
)

// dog looks after the open levels of the whole process.
var dog *watchdog.Watchdog

// watched is a Level as the watchdog sees it.
type watched Level

func (w *watched) Snapshot() watchdog.Snapshot {
	l := (*Level)(w)
	s := watchdog.Snapshot{Limits: &l.suite.limits, Cause: l.whyCancelled(), Cutoff: watchdog.Forever, Exposed: l.node.State().Exposed}
	s.Node, s.LastChance = l.node, l.suite.watch.LastChance()
	if cutoff := l.suite.cutoff(); !cutoff.IsZero() {
		s.Cutoff = time.Until(cutoff)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	phase := l.phaseLocked()
	s.InBody, s.InTeardown, s.Ended = phase == running, phase == finishing || phase == tearingDown, phase == ended
	s.T, s.Runner, s.Step, s.Waiting, s.Ran = l.t, l.runner.State(), l.step, l.waits > 0, l.timeRun()
	s.Frozen = s.Runner.InBubble && (s.InTeardown || !l.contexts.fakeCancelled)
	s.Rescued = clock.IsClosed(l.rescue)
	s.Rescuing = l.rescue != nil && !s.Rescued
	return s
}

// atStep calls fn with the level's lock held, if the level is still at that step.
func (w *watched) atStep(step int, fn func(*Level)) {
	l := (*Level)(w)
	l.whileOpen(func() {
		if l.step == step {
			fn(l)
		}
	})
}

func (w *watched) TimeOut(step int, cause string) {
	w.atStep(step, func(l *Level) {
		report.Error(l.t, l.script.Line(), cause)
		l.contexts.cancelFor(cause)
	})
}

func (w *watched) Abandon(step int, calls stack.Stack, message string) (done bool) {
	w.atStep(step, func(l *Level) {
		done = l.waits == 0 && l.runner.Abandon(func() { report.Error(l.t, l.lineOf(calls), message) })
	})
	return done
}

func (*watched) GiveUp(cause string) { stop.Interrupt(cause, 0) }

func (w *watched) LoseBubble(step int) {
	w.atStep(step, func(l *Level) {
		if b, ok := l.runner.(*runner.Bubble); ok {
			report.Error(l.t, l.script.Line(), "the rest of teardown has not run: fake time stands still while a goroutine in the bubble is busy, or waits for I/O or a mutex")
			leaveBubble(l)
			b.Lose()
		}
	})
}
