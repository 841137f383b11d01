package lifecycle

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/parasuite/parasuite/internal/stack"
)

// Cleanup registers fn with t.Cleanup, guarded like a teardown hook.
func (l *Level) Cleanup(fn func()) {
	l.t.Helper()
	atomic.StoreInt32(&l.helper, 1)
	l.expectCleanup()
	l.t.Cleanup(func() {
		l.t.Helper()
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
	l.pending++
	l.t.Cleanup(func() {
		l.beginCleanup()
		l.endCleanup()
	})
}

// ensureEnd sees to it that end will be called. l.mu must be held.
func (l *Level) ensureEnd() {
	if l.pending == 0 {
		l.mark()
	}
}

func (l *Level) expectCleanup() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pending++
}

// tearDown runs the user's teardown code from within a cleanup.
func (l *Level) tearDown(c call) {
	if atomic.LoadInt32(&l.helper) == 1 {
		l.t.Helper()
	}
	l.beginCleanup()
	defer l.endCleanup()
	if l.canExit() {
		l.guard(c)
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		l.guard(c)
	}()
	<-done
}

// canExit reports whether a cleanup may end its goroutine, as FailNow does.
//
// After parallel subtests it may not: package testing then runs cleanups from
// the function that goes on to report the test, whose failure would vanish
// (golang/go#76447). Only the stack tells of subtests that the user started on
// t directly, or of a panic in progress, which an exit would swallow too.
func (l *Level) canExit() bool {
	h := l.host
	h.mu.Lock()
	hasPaused, hasPlain := h.hasPaused, h.hasPlain
	h.mu.Unlock()
	return !hasPaused && (!hasPlain || !stack.Current().Has(reporterName, panicName))
}

func (l *Level) beginCleanup() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.phase < unwinding {
		l.phase = unwinding
	}
	if l.cancel != nil {
		l.cancel()
	}
}

func (l *Level) endCleanup() {
	l.mu.Lock()
	l.pending--
	last := l.pending == 0 && l.phase != ended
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
	for _, held := range l.held {
		held.Release()
	}
	if l.exposed {
		l.withdraw()
	}
	if l.kind == suiteLevel {
		l.suite.watch.Close()
		l.failIfStopped()
		l.noteFailure()
	}
	l.script.End()
}

// now returns l's phase. From Go 1.24, t's context tells that unwinding has
// begun even before the first of our cleanups. l.mu must be held.
func (l *Level) now() phase {
	if l.phase == waiting {
		if t, ok := testing.TB(l.t).(interface{ Context() context.Context }); ok && t.Context().Err() != nil {
			return unwinding
		}
	}
	return l.phase
}

func (l *Level) currentPhase() phase {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.now()
}
