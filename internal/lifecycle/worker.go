package lifecycle

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/parasuite/parasuite/internal/stack"
)

// A worker is a goroutine that runs a level's hooks, body and cleanups, so that
// the test's own goroutine can go on if one of them hangs.
type worker struct {
	level *Level
	calls chan call
	done  chan bool // whether the call has returned, and not exited or been abandoned

	// The level's lock guards these.
	id   int // of the goroutine
	busy bool
}

// hasWorker reports whether l's code runs on a worker.
func (l *Level) hasWorker() bool {
	return l.suite.AbandonAfter > 0 || l.suite.Synctest && l.kind == testLevel
}

// delegate is guard for a level that has a worker.
func (l *Level) delegate(c call) {
	if l.onWorker(c) {
		return
	}
	if !l.t.Failed() {
		l.t.SkipNow()
	}
	l.t.FailNow()
}

// onWorker has the worker make a call, and reports whether that has returned.
func (l *Level) onWorker(c call) bool {
	w := l.hire()
	w.calls <- c
	if l.inBubble() {
		return w.supervise()
	}
	return <-w.done
}

// hire returns l's worker, which it starts if there is none.
func (l *Level) hire() *worker {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.worker == nil {
		l.ensureEnd()
		l.worker = &worker{level: l, calls: make(chan call), done: make(chan bool, 1)}
		go l.worker.start()
	}
	return l.worker
}

func (l *Level) dismissWorker() {
	if w := set(&l.mu, &l.worker, nil); w != nil {
		close(w.calls)
	}
}

func (w *worker) start() {
	set(&w.level.mu, &w.id, stack.Self().ID)
	w.serve()
}

// serve makes calls until w is dismissed or abandoned. After a call that exits
// the goroutine it goes on from a deferred function, as package testing does, so
// that teardown stays on a locked thread.
func (w *worker) serve() {
	exiting := true
	defer func() {
		if exiting && w.finish(false) {
			w.serve()
		}
	}()
	for c := range w.calls {
		set(&w.level.mu, &w.busy, true)
		if w.level.guard(c); !w.finish(true) {
			break
		}
	}
	exiting = false
}

// finish hands on the outcome of a call, unless w has been abandoned.
func (w *worker) finish(returned bool) bool {
	if !set(&w.level.mu, &w.busy, false) {
		return false
	}
	w.done <- returned
	return true
}

// abandon lets the test go on without w, which is busy. The level's lock must be
// held. In a bubble, whose channels are out of reach, supervise will notice.
func (w *worker) abandon() {
	abandoned.ids.Store(w.id, true)
	atomic.StoreInt32(&abandoned.any, 1)
	w.busy, w.level.worker, w.level.outlived = false, nil, true
	if w.level.bubble == nil {
		w.done <- false
	}
}

// abandoned has the goroutines of the workers that have been abandoned.
var abandoned struct {
	any int32 // atomic: 1 if there are any
	ids sync.Map
}

func wasAbandoned(id int) bool {
	_, ok := abandoned.ids.Load(id)
	return ok
}

// isAbandoned reports whether the caller is an abandoned worker.
func isAbandoned() bool {
	return atomic.LoadInt32(&abandoned.any) == 1 && wasAbandoned(stack.Self().ID)
}

// exitIfAbandoned ends abandoned code that has woken, before it can disturb the
// test that has gone on without it.
func exitIfAbandoned() {
	if isAbandoned() {
		runtime.Goexit()
	}
}
