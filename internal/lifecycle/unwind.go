package lifecycle

import (
	"sync/atomic"
	"testing"

	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// pending counts the cleanups that a level has registered, and that have yet to
// return. The level's lock guards it.
type pending struct{ n int32 }

func (p *pending) add()         { p.n++ }
func (p *pending) isNone() bool { return p.n == 0 }

// finish notes that a cleanup has returned, and reports whether it was the last.
func (p *pending) finish() bool {
	p.n--
	return p.isNone()
}

// Cleanup registers fn with t.Cleanup, guarded like a teardown hook.
func (l *Level) Cleanup(fn func()) {
	exitIfAbandoned()
	if !l.suite.opened && l.host.first != l {
		defer l.whileOpen(l.mark) // cancels the borrowed context first
		l = l.host.first          // whose sentry sees it if fn hangs
	}
	atomic.StoreInt32(&l.helper, 1)
	t := l.expectCleanup()
	t.Helper()
	t.Cleanup(func() {
		t.Helper()
		c := call{fn: fn}
		fn = nil // t holds on to this closure after it has run
		l.tearDown(c)
	})
}

// cleanupFor returns a function that runs a teardown hook. It must be given to t.Cleanup.
func (l *Level) cleanupFor(hook Hook) func() {
	l.expectCleanup()
	return func() { l.tearDown(call{hook: hook}) }
}

// mark registers a cleanup that does nothing of its own. The level begins to
// unwind no later, and ends no sooner, than that runs. l.mu must be held.
func (l *Level) mark() {
	l.pending.add()
	l.t.Cleanup(func() {
		l.beginCleanup()
		l.endCleanup()
	})
}

// ensureEnd sees to it that end will be called. l.mu must be held.
func (l *Level) ensureEnd() {
	if l.pending.isNone() {
		l.mark()
	}
}

// expectCleanup counts a cleanup that the caller must register on the result.
func (l *Level) expectCleanup() *testing.T {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pending.add()
	return l.t
}

// tearDown runs the user's teardown code from within a cleanup.
func (l *Level) tearDown(c call) {
	if atomic.LoadInt32(&l.helper) == 1 {
		l.t.Helper()
	}
	l.beginCleanup()
	defer l.endCleanup()
	switch {
	case l.hasWorker() && !l.Ended():
		l.onWorker(c)
	case l.host.canExit():
		l.guard(c)
	default:
		done := make(chan struct{})
		go func() {
			defer close(done)
			l.guard(c)
		}()
		<-done
	}
}

// canExit reports whether a cleanup may end its goroutine, as FailNow does.
//
// After parallel subtests it may not: package testing then runs cleanups from
// the function that goes on to report the test, whose failure would vanish
// (golang/go#76447). Only the stack tells of subtests that the user started on
// t directly, or of a panic in progress, which an exit would swallow too. What
// lies below a guard that has exited was found harmless before it was called.
func (h *host) canExit() bool {
	h.mu.Lock()
	hasPaused, hasPlain := h.hasPaused, h.hasPlain
	h.mu.Unlock()
	return !hasPaused && (!hasPlain || !stack.Current(guardName, settleName).Has(unofficial.Reporter, unofficial.Panic))
}

func (l *Level) beginCleanup() {
	l.parkIfLost()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.step++; l.phase < unwinding {
		l.phase = unwinding
	}
	l.cancelContext()
}

func (l *Level) endCleanup() {
	l.parkIfLost()
	l.mu.Lock()
	l.step++
	last := l.pending.finish() && l.phase != ended
	if last {
		l.phase = ended
	}
	l.mu.Unlock()
	if last {
		l.end()
	}
}

// end lets go of all that the level has taken. Once its phase is ended, it
// takes nothing more.
func (l *Level) end() {
	l.dismissWorker()
	if l.host.first == l {
		l.host.close()
	}
	if l.kind == suiteLevel {
		l.endSuite()
	}
	l.noteFailure()
	l.suite.sentry.remove(l)
	if l.kind == suiteLevel || !get(&l.mu, &l.outlived) {
		l.script.End()
	}
}
