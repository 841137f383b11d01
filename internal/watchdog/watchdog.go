// Package watchdog looks after the levels that are open. It enforces Timeout, reports
// a test that was cancelled and has not returned, and abandons it after AbandonAfter.
// When the process is about to end, it has the levels that are stuck torn down.
//
// No level has a timer. The watchdog has one, and on each tick it checks a snapshot
// of every level. So it has no goroutine between checks, which a test that looks for
// leaks would find, and none in a synctest bubble. It does not tick at all unless an
// option needs it or a level has been cancelled.
package watchdog

import (
	"sync"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/report"
)

// A Watchdog checks its subjects from time to time.
type Watchdog struct {
	guard  string // see New
	onHang func()
	now    func() time.Duration
	print  func(format string, args ...any)

	mu      sync.Mutex // guards what follows, and the links of each entry
	newest  *Entry
	timer   *time.Timer
	woken   bool // Wake has been called since the last check began
	changes int  // counts the calls of Add
	settled int  // what changes was before the last check that found each level rescued

	checking sync.Mutex      // held for a check, and guards what follows
	told     map[string]bool // the hung goroutines that have been reported
	nextDump time.Duration   // the earliest time for another dump
}

// An Entry is a subject's place in the watchdog's list. The subject provides it, so
// that to be watched takes no allocation.
type Entry struct {
	subject      Subject // nil unless it is listed
	newer, older *Entry
	record       *record // only checks use it
}

// New returns a watchdog. On a stack, the function named guard calls the user's
// code, and its first argument is the level. Each check that finds a hung test ends
// with a call of onHang, except while a rescue is under way.
func New(guard string, onHang func()) *Watchdog {
	return &Watchdog{guard: guard, onHang: onHang, now: clock.Now, print: report.Now, told: map[string]bool{}}
}

// Add starts to look after s.
func (w *Watchdog) Add(e *Entry, s Subject) {
	w.mu.Lock()
	defer w.mu.Unlock()
	e.subject, e.older = s, w.newest
	if w.newest != nil {
		w.newest.newer = e
	}
	w.newest, w.changes = e, w.changes+1
}

// Remove ends what Add began, if it was called.
func (w *Watchdog) Remove(e *Entry) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if e.subject == nil {
		return
	}
	if e.older != nil {
		e.older.newer = e.newer
	}
	if e.newer != nil {
		e.newer.older = e.older
	} else {
		w.newest = e.older
	}
	e.subject, e.newer, e.older = nil, nil, nil
}

// A listed is an entry with the subject that it had when it was found in the list.
type listed struct {
	entry   *Entry
	subject Subject
}

// list returns the entries, the newest first. So each comes before the levels above it.
func (w *Watchdog) list() (all []listed) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for e := w.newest; e != nil; e = e.older {
		all = append(all, listed{e, e.subject})
	}
	return all
}

// Subjects returns the open levels, the oldest first.
func (w *Watchdog) Subjects() []Subject {
	all := w.list()
	subjects := make([]Subject, len(all))
	for i, l := range all {
		subjects[len(all)-1-i] = l.subject
	}
	return subjects
}

// Wake starts checks, which go on for as long as a subject needs them. It must not
// be called in a synctest bubble.
func (w *Watchdog) Wake() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.woken = true
	if w.timer == nil {
		w.timer = time.AfterFunc(0, w.tick)
	} else {
		w.timer.Reset(0)
	}
}

func (w *Watchdog) tick() {
	w.checking.Lock()
	defer w.checking.Unlock()
	w.mu.Lock()
	w.woken = false
	changes := w.changes
	w.mu.Unlock()

	start := time.Now()
	c := w.check()

	w.mu.Lock()
	defer w.mu.Unlock()
	if c.settled {
		w.settled = changes
	}
	if c.next != Forever && !w.woken {
		// After a long check it sleeps for longer, to leave the processor to the tests.
		w.timer.Reset(clock.Shorter(c.next+10*time.Since(start), clock.Tick))
	}
}

// AnyOpen reports whether any level has yet to end.
func (w *Watchdog) AnyOpen() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.newest != nil
}

// Settled reports whether each level has ended or has been rescued.
func (w *Watchdog) Settled() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.newest == nil || w.settled == w.changes
}
