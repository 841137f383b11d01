// Package stop decides when suites must end early: shortly before go test's
// -timeout, on a signal, or after a failure under -failfast.
package stop

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// A Watch looks out for one run of a suite, or for Main. It has no goroutine of
// its own.
type Watch struct {
	outer        *Watch
	failFast     bool
	ctx          context.Context
	cancel       context.CancelFunc
	notify       func()
	cause        atomic.Value // a string
	deadline     time.Time    // that of go test's -timeout, if it has one
	reserve      time.Duration
	timer        *time.Timer
	lifted       int32 // atomic: 1 once benchmarks or fuzzing have made the deadline void
	subscription *subscription
}

// process is what all suites of the binary share.
var process = struct {
	sync.Mutex
	watches map[*Watch]bool
	cause   string // why all must stop
	strays  []string
}{watches: map[*Watch]bool{}}

// New returns a watch whose context derives from ctx. It stops whenever outer
// does, which may be nil, and until it is opened for no other cause.
func New(ctx context.Context, outer *Watch) *Watch {
	w := &Watch{outer: outer, failFast: flags.Value("test.failfast") == "true"}
	w.ctx, w.cancel = context.WithCancel(ctx)
	w.ctx.Done() // makes the channel now, and so not in a synctest bubble
	return w
}

// Open makes w stop when all must. Whenever it stops, it calls notify.
func (w *Watch) Open(notify func()) {
	process.Lock()
	defer process.Unlock()
	w.notify, process.watches[w] = notify, true
	if process.cause != "" {
		w.stop(process.cause)
	}
}

// Close ends the watch. It returns the tests that were given to Stray, and that
// its owner must now fail for.
func (w *Watch) Close() (strays []string) {
	if w.timer != nil {
		w.timer.Stop()
	}
	if w.subscription != nil {
		w.subscription.leave()
	}
	w.cancel()
	process.Lock()
	defer process.Unlock()
	delete(process.watches, w)
	strays, process.strays = process.strays, nil
	return strays
}

// Stray leaves the failure of a test that has ended to the next watch that
// closes. It reports false if none is open.
func Stray(test string) bool {
	process.Lock()
	defer process.Unlock()
	process.strays = append(process.strays, test)
	return len(process.watches) > 0
}

// These are atomic.
var (
	mains   int32 // the calls of Main in progress
	overdue int32 // 1 once the grace that was given to All is over
)

// SetMain records whether Main is running. Main then decides when the process ends.
func SetMain(running bool) {
	if running {
		atomic.AddInt32(&mains, 1)
	} else {
		atomic.AddInt32(&mains, -1)
	}
}

// HasMain reports whether Main is running.
func HasMain() bool { return atomic.LoadInt32(&mains) > 0 }

// Cause returns the cause that was first given to All, or "".
func Cause() string {
	process.Lock()
	defer process.Unlock()
	return process.cause
}

// All stops every watch, including those that are yet to be opened. After grace,
// their last chance to tear down has come.
func All(cause string, grace time.Duration) {
	time.AfterFunc(grace, func() { atomic.StoreInt32(&overdue, 1) })
	process.Lock()
	defer process.Unlock()
	if process.cause == "" {
		process.cause = cause
	}
	for w := range process.watches {
		w.stop(cause)
	}
}

// Reserve makes an open watch stop before the deadline of go test's -timeout: by
// a tenth of its length, but no more than most.
func (w *Watch) Reserve(deadline time.Time, most time.Duration) {
	timeout := Timeout()
	w.deadline, w.reserve = deadline, clock.Shorter(timeout/10, most)
	if child.is {
		w.reserve -= w.reserve / 4 // see ChildTimeout
	}
	expire := func() {
		if (flags.Value("test.bench") != "" || flags.Fuzzing()) && stack.AnyHas(unofficial.Benchmarks, unofficial.Fuzzing) {
			atomic.StoreInt32(&w.lifted, 1) // Go times only the tests
			return
		}
		w.stop(fmt.Sprintf("go test's -timeout of %v is about to expire", timeout))
	}
	if left := time.Until(deadline) - w.reserve; left > 0 {
		w.timer = time.AfterFunc(left, expire)
	} else {
		expire()
	}
}

func (w *Watch) stop(cause string) {
	w.cause.CompareAndSwap(nil, cause)
	w.cancel()
	w.notify()
}

// Context returns a context that is cancelled when the suite must stop.
func (w *Watch) Context() context.Context { return w.ctx }

// Cause says why the suite must stop and fail, or is empty.
func (w *Watch) Cause() string {
	for ; w != nil; w = w.outer {
		if cause, ok := w.cause.Load().(string); ok {
			return cause
		}
	}
	return ""
}

// Cutoff returns when a wait that begins now must end, to leave half of the
// reserved time that remains to the rest of teardown. Without a deadline it is zero.
func (w *Watch) Cutoff() time.Time {
	if !w.hasDeadline() {
		return time.Time{}
	}
	return w.deadline.Add(-clock.Shorter(time.Until(w.deadline), w.reserve) / 2)
}

func (w *Watch) hasDeadline() bool { return !w.deadline.IsZero() && atomic.LoadInt32(&w.lifted) == 0 }

// HasLeft reports whether more than 1/n of the reserved time is left, or there is no deadline.
func (w *Watch) HasLeft(n time.Duration) bool {
	return !w.hasDeadline() || time.Until(w.deadline) > w.reserve/n
}

// LastChance reports whether the process is about to end, so that teardown can wait
// no longer for a test that has not returned.
func (w *Watch) LastChance() bool {
	for ; w != nil; w = w.outer {
		if !w.HasLeft(2) {
			return true
		}
	}
	return atomic.LoadInt32(&overdue) == 1
}
