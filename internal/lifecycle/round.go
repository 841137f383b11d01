package lifecycle

import (
	"fmt"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/stack"
)

const overdueCleanup = "this step of its teardown has used up Options.CleanupTimeout"

// A round is one look at all the open levels of a sentry.
type round struct {
	sentry *sentry
	start  time.Time
	ts     map[string]bool // the T of each level, once they are needed

	cancelled bool // a level has been cancelled
	hung      bool // one has been reported, now or before
	settled   bool // none is likely to end
}

// A vigil is what a sentry has counted of one level.
type vigil struct {
	timedOut bool
	stepVigil
}

// A stepVigil starts again with each step, and after each wait.
type stepVigil struct {
	seen                           int32 // the level's step
	cleanup, report, abandon, lose clock.Countdown
	looked                         bool // its goroutines have been looked at
	reported, abandoned            bool
}

// A view is a level as a round has found it.
type view struct {
	*Level
	*vigil
	t        *testing.T
	phase    phase
	ran      time.Duration
	waits    bool
	worker   int  // the goroutine of its worker, if it has one
	working  bool // the worker is in the user's code
	inBubble bool
	frozen   bool // fake time has not moved since it was cancelled, for all that is known
}

func (l *Level) view() view {
	if l.post.vigil == nil {
		l.post.vigil = new(vigil)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	v := view{Level: l, vigil: l.post.vigil, t: l.t, phase: l.now(), ran: l.timeRun(), waits: l.waits > 0, inBubble: l.bubble != nil}
	v.frozen = v.inBubble && (v.phase == unwinding || !l.bubble.cancelled)
	if l.worker != nil {
		v.worker, v.working = l.worker.id, l.worker.busy
	}
	if v.waits || v.seen != l.step {
		v.stepVigil = stepVigil{seen: l.step}
	}
	return v
}

// isOver begins one of v's waits if need be, and reports whether it is over.
func (v view) isOver(c *clock.Countdown, length time.Duration) bool {
	return c.Over(length, v.suite.watch.Cutoff())
}

func (r *round) visit(l *Level) {
	v := l.view()
	if r.countTimeout(v); v.phase == ended || v.waits {
		return
	}
	cause := l.whyCancelled()
	overdue := cause != ""
	if v.phase == unwinding {
		overdue = v.isOver(&v.cleanup, l.suite.CleanupTimeout)
		r.settled = r.settled && overdue
		if overdue && (l.suite.AbandonAfter > 0 || v.inBubble) && (cause == "" || !v.cleanup.WasCutShort(l.suite.CleanupTimeout)) {
			cause = overdueCleanup
		}
	}
	if cause == "" {
		r.settled = false
		return
	}
	r.cancelled = true
	if !overdue || !r.countAbandon(v, cause) {
		r.countReport(v, cause)
	}
}

func (r *round) countTimeout(v view) {
	s := v.suite
	if v.ran == 0 || v.ran < s.Timeout || v.phase != running || v.timedOut {
		return
	}
	if v.isExposed() && r.goroutines().isPaused(v) {
		set(&v.mu, &v.stopwatch, clock.Stopwatch{})
		return
	}
	v.timedOut = true
	v.ifUnchanged(func() {
		cause := fmt.Sprintf("test timed out after %v (%s)", s.Timeout, s.timeoutName)
		v.failOpen(v.script.Line(), cause)
		v.cancelFor(cause)
	})
}

// countAbandon abandons v when its time is up, and reports whether it has.
func (r *round) countAbandon(v view, cause string) bool {
	switch {
	case v.suite.AbandonAfter == 0 || !v.working && !v.inBubble:
		return false
	case v.isExposed() && r.goroutines().isWaiting(v):
		v.abandon = clock.Countdown{}
		return false
	}
	r.settled = false
	if !v.abandoned && v.isOver(&v.abandon, v.suite.AbandonAfter) {
		v.abandoned = v.abandonWorker(cause, r.goroutines().stackOf(v))
	}
	if v.abandoned && v.inBubble && v.isOver(&v.lose, reportAfter) {
		v.ifUnchanged(v.loseBubble)
	}
	return v.abandoned
}

// abandonWorker fails v with the stack at which it is blocked, and abandons its
// worker. It reports false if v has moved on meanwhile.
func (v view) abandonWorker(cause string, calls stack.Stack) (done bool) {
	v.ifUnchanged(func() {
		w := v.Level.worker
		busy := w != nil && w.busy
		if done = v.Level.waits == 0 && (busy || v.inBubble); done {
			v.failOpen(v.lineOf(calls), fmt.Sprintf("test abandoned (%s), since it was cancelled but has not returned: %s%v", v.suite.abandonName, cause, calls.Shown()))
		}
		if done && busy {
			w.abandon()
		}
	})
	return done
}

// ifUnchanged calls fn with the level's lock held, if it is still at the step
// at which it was seen.
func (v view) ifUnchanged(fn func()) {
	v.whileOpen(func() {
		if v.step == v.seen {
			fn()
		}
	})
}

// isExposed reports whether v may call Go's own Run or Parallel.
func (v view) isExposed() bool { return get(&v.host.mu, &v.host.exposed) }

func (r *round) goroutines() *dump { return dumpSince(r.start) }
