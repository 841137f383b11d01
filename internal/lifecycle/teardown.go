package lifecycle

import (
	"github.com/parasuite/parasuite/internal/hook"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/stop"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// push adds a step to l's teardown. l.mu must be held.
func (l *Level) push(s step) {
	if s.fn != nil {
		l.t.Helper()
	}
	l.teardown.push(s)
	l.t.Cleanup(l.cleanup)
}

// Cleanup registers fn with t.Cleanup, guarded like a teardown hook. If it is too late
// for that, because the test has ended or has gone on without the caller, fn runs at once.
func (l *Level) Cleanup(fn func()) {
	if missing := fn; missing == nil {
		fn = func() { missing() } // panics in its turn, and is not taken for an empty step
	}
	if borrowed := l; !l.suite.opened && l.first != l {
		defer borrowed.whileOpen(func() { borrowed.push(step{}) }) // cancels the borrowed context first
		l = l.first                                                // which the watchdog sees if fn hangs
	}
	l.mu.Lock()
	late := l.phase == ended || runner.IsAbandoned()
	if !late {
		l.t.Helper()
		l.push(step{fn: fn})
	}
	l.mu.Unlock()
	if late {
		fn()
	}
}

// callHooksFirst calls l's teardown hooks ahead of their turn. Once a subtest has
// paused, the hooks must wait for it, and only move to the top of the stack.
func (l *Level) callHooksFirst() {
	runner.ParkIfLost()
	var h hook.Hook
	paused := l.HasPausedSubtests()
	l.whileOpen(func() {
		if l.phase > finishing { // it has been rescued
			return
		}
		if h = l.teardown.takeHook(); h != 0 && !paused {
			l.phase, l.step = finishing, l.step+1
		}
	})
	if h == 0 {
		return
	}
	if paused {
		l.callHooksFirst()
		l.register(h)
		return
	}
	defer l.callHooksFirst() // even if this hook exits the goroutine
	l.call(h)
}

// HasPausedSubtests reports whether a subtest of l has paused, even a plain one. It
// is for levels under TearDownFirst, and for their own goroutine.
func (l *Level) HasPausedSubtests() bool {
	paused := unofficial.TestOf(l.t).PausedSubtests()
	if l.kind == suiteLevel {
		paused -= l.suite.pausedBefore
	}
	return paused > 0
}

// nextCleanup is what a level gives to t.Cleanup. It runs the next step of teardown
// or, if none is left, ends the level.
func (l *Level) nextCleanup() {
	s, ok := l.beginStep()
	if !ok {
		l.end()
		return
	}
	defer l.endStep()
	c := runner.Call{Hook: s.hook, Fn: s.fn, T: l.t}
	if c.Fn != nil {
		l.t.Helper() // too slow to call for every test
	}
	switch _, inline := l.runner.(runner.Inline); {
	case s.goroutine != nil:
		s.goroutine.wait()
	case s.isEmpty():
	case !inline || l.canExit():
		l.runner.Call((*runnable)(l), c)
	default:
		var w runner.Worker
		defer w.Close()
		w.Call((*runnable)(l), c)
	}
}

// beginStep takes the next step. If there is none, the level has ended.
func (l *Level) beginStep() (s step, ok bool) {
	runner.ParkIfLost()
	l.mu.Lock()
	defer l.mu.Unlock()
	if rescue := l.rescue; rescue != nil {
		l.mu.Unlock()
		<-rescue
		l.mu.Lock()
	}
	l.step++
	l.contexts.cancel()
	l.phase = tearingDown
	if s, ok = l.teardown.pop(); !ok {
		l.phase = ended
	}
	return s, ok
}

func (l *Level) endStep() {
	runner.ParkIfLost()
	l.whileOpen(func() { l.step++ })
}

// canExit reports whether a cleanup may end its goroutine, as FailNow does.
//
// After parallel subtests it may not: package testing then runs cleanups from the
// function that goes on to report the test, whose failure would vanish
// (golang/go#76447). Nor may it while a plain subtest panics, since an exit would
// swallow the panic. Only the stack tells of subtests that the user started on t
// directly. It is read as far as the guard of an earlier cleanup that has exited,
// because the rest was read before that cleanup was called.
func (l *Level) canExit() bool {
	state := l.node.State()
	return !state.HasPaused &&
		(!state.ExposedBelow || !stack.Current(guardName, settleName).Has(unofficial.Reporter, unofficial.Panic))
}

// end lets go of all that the level has taken. Its phase is ended, so it takes
// nothing more.
func (l *Level) end() {
	l.runner.Close()
	removeTempDirs(l, false)
	if l.first == l {
		l.node.ReleaseAll()
		if l.node.State().Exposed {
			directory.Remove(l.node.T)
		}
	}
	if l.kind == suiteLevel {
		l.suite.end()
	}
	l.noteFailure()
	dog.Remove(&l.entry)
	l.script.Record()
	l.script.End()
	if t := l.node.T; l.first == l && l.node.State().ExposedBelow && t.Failed() {
		printDroppedReport(t)
	}
	if l.kind == suiteLevel && stop.Interrupted() {
		noteInterrupted(l.node.T)
	}
}
