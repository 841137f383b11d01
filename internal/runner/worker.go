package runner

import (
	"sync"
	"testing"

	"github.com/parasuite/parasuite/internal/unofficial"
)

// A Worker is the Runner that makes all of a level's calls on one goroutine, while
// the test's own goroutine waits. If a call hangs and is abandoned, the next call
// gets a new goroutine. The zero Worker is ready for use.
type Worker struct {
	mu      sync.Mutex // guards current, and the id and busy of each server
	current *server    // nil until it is needed, and once it is abandoned
}

// A server is one goroutine of a worker.
type server struct {
	requests chan message
	results  chan message
	id       int
	busy     bool
}

// A message is a call for a server to make, or the outcome of that call.
type message struct {
	call Call
	ok   bool // there is a call, or it has returned
}

// wait is where a worker and its test are blocked whenever they wait for each other.
// The manual gives its name, for goleak to ignore.
func wait(c <-chan message) message { return <-c }

// Run implements [Runner].
func (*Worker) Run(l Level, _ *testing.T) { l.Run() }

// Call implements [Runner].
func (w *Worker) Call(l Level, c Call) bool { return wait(w.send(l, c).results).ok }

// send hands c to the current server, which it starts if there is none.
func (w *Worker) send(l Level, c Call) *server {
	w.mu.Lock()
	s := w.current
	if s == nil {
		s = &server{requests: make(chan message), results: make(chan message, 1)}
		w.current = s
		go w.start(l, s)
	}
	w.mu.Unlock()
	s.requests <- message{c, true}
	return s
}

func (w *Worker) start(l Level, s *server) {
	id := unofficial.Self().ID
	w.mu.Lock()
	s.id = id
	w.mu.Unlock()
	w.serve(l, s)
}

// serve makes calls until w is closed or s is abandoned. After a call that exits
// the goroutine it goes on from a deferred function, as package testing does, so
// that teardown stays on a locked thread.
func (w *Worker) serve(l Level, s *server) {
	exiting := true
	defer func() {
		if exiting && w.finish(s, false) {
			w.serve(l, s)
		}
	}()
	for request := wait(s.requests); request.ok; request = wait(s.requests) {
		w.mu.Lock()
		s.busy = true
		w.mu.Unlock()
		if l.Guard(request.call); !w.finish(s, true) {
			break
		}
	}
	exiting = false
}

// finish hands on the outcome of a call. It reports false if s has been abandoned.
func (w *Worker) finish(s *server, returned bool) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.current != s {
		return false
	}
	s.busy = false
	s.results <- message{ok: returned}
	return true
}

// State implements [Runner].
func (w *Worker) State() State {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.current == nil {
		return State{}
	}
	return State{Goroutine: w.current.id, Busy: w.current.busy}
}

// Abandon implements [Runner].
func (w *Worker) Abandon(report func()) bool {
	s := w.detach()
	if s == nil {
		return false
	}
	report()
	s.results <- message{}
	return true
}

// detach takes the current server from w if it is busy, and otherwise returns nil.
func (w *Worker) detach() *server {
	w.mu.Lock()
	defer w.mu.Unlock()
	s := w.current
	if s == nil || !s.busy {
		return nil
	}
	w.current = nil
	abandoned.add(s.id)
	return s
}

// Close implements [Runner].
func (w *Worker) Close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.current != nil {
		close(w.current.requests)
		w.current = nil
	}
}
