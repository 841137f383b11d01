package lifecycle

import (
	"fmt"

	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/runner"
)

// Rescue tears a level down in place of its own goroutine, which is stuck, since the
// process is about to end. If that goroutine wakes, it waits for the rescue, and then
// finds that the steps have been taken.
func (w *watched) Rescue(step int, obstacle string) {
	w.atStep(step, func(l *Level) {
		l.rescue = make(chan struct{})
		if obstacle != "" {
			report.Now("%s has not ended, and its teardown is not run: %s", l.t.Name(), obstacle)
			close(l.rescue)
			return
		}
		l.phase = tearingDown
		l.registerOwed()
		go rescue(l, l.teardown.hasWork() || l.node.State().Exposed)
	})
}

func rescue(l *Level, announce bool) {
	defer close(l.rescue)
	if announce {
		report.Now("%s has not ended, so it is torn down from another goroutine; functions given to T().Cleanup are not run", l.t.Name())
	}
	l.failIfStopped()
	for {
		var s step
		l.whileOpen(func() { s = l.teardown.take(l.suite.TearDownFirst) })
		switch {
		case s.isEmpty():
			removeTempDirs(l, true)
			l.script.Record()
			return
		case s.goroutine != nil:
			s.goroutine.wait()
		default:
			callWithin(l, runner.Call{Hook: s.hook, Fn: s.fn, T: l.t})
		}
	}
}

// callWithin makes a call on a new goroutine, and goes on without it if it takes
// longer than a step of teardown may.
func callWithin(l *Level, c runner.Call) {
	g := runner.NewGoroutine()
	g.Start(func() { (*runnable)(l).Guard(c) })
	if !g.Wait(l.suite.CleanupTimeout, l.suite.cutoff()) {
		calls := g.Stack().Within(guardName)
		l.fail(l.lineOf(calls), fmt.Sprint("this step of teardown has not returned, and the rest goes on without it", calls.Shown()))
	}
}
