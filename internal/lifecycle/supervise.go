package lifecycle

import (
	"fmt"
	"math"
	"time"

	"github.com/parasuite/parasuite/internal/stack"
)

// endOfTime is where a bubble's clock overflows, in the year 2262.
var endOfTime = time.Unix(0, math.MaxInt64)

// supervise waits in a bubble for w's call, and reports whether it has returned.
//
// It sleeps for ever longer, so fake time moves even if all else is blocked, and
// Go never finds a deadlock, which would end the bubble without teardown. A call
// that outlasts half of all the time that is left is deadlocked: the first time,
// that is over a century. Each wake also brings in the news from outside.
func (w *worker) supervise() bool {
	l, start := w.level, time.Now()
	for patience := endOfTime.Sub(start) / 2; time.Since(start) <= patience; {
		l.relayCancellation()
		if returned, over := w.outcome(time.Since(start)/16 + time.Millisecond); over {
			return returned
		}
	}
	return w.breakDeadlock()
}

// outcome waits for at most d until w's call is over, which it also is if w has
// been abandoned.
func (w *worker) outcome(d time.Duration) (returned, over bool) {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case returned := <-w.done:
		return returned, true
	case <-timer.C:
	}
	w.level.parkIfLost()
	if get(&w.level.mu, &w.level.worker) == w {
		return false, false
	}
	synctestWait() // tells the race detector that teardown follows what w has done
	return false, true
}

// relayCancellation cancels the bubble's context if the real one is cancelled.
func (l *Level) relayCancellation() {
	if l.realContext().Err() != nil {
		l.whileOpen(l.cancelContext)
	}
}

// breakDeadlock fails and cancels the test, and abandons w if that does not help.
func (w *worker) breakDeadlock() bool {
	l := w.level
	calls := w.blockedAt()
	l.fail(l.lineOf(calls), fmt.Sprint("deadlock: the test is blocked here, and nothing in its bubble can wake it", calls.Shown()))
	l.whileOpen(l.cancelContext)
	if returned, over := w.outcome(l.suite.CleanupTimeout); over {
		return returned
	}
	l.whileOpen(func() {
		if w.busy {
			w.abandon()
		}
	})
	returned, _ := w.outcome(time.Nanosecond) // it may have returned just in time
	return returned
}

// blockedAt returns the calls at which w is blocked.
func (w *worker) blockedAt() stack.Stack {
	id := get(&w.level.mu, &w.id)
	for _, g := range stack.All() {
		if g.ID == id {
			return callsOf(g)
		}
	}
	return nil
}
