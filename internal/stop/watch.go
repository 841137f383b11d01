// Package stop decides when suites must end early: shortly before go test's
// -timeout, on a signal, or after a failure under -failfast.
package stop

import (
	"context"
	"flag"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// Test is the part of a suite's *testing.T that a Watch needs.
type Test interface {
	Deadline() (time.Time, bool)
}

// A Watch looks out for one run of a suite. It has no goroutine of its own.
type Watch struct {
	test     Test
	outer    *Watch
	failFast bool
	ctx      context.Context
	cancel   context.CancelFunc
	cause    atomic.Value // a string
	reserve  time.Duration
	timer    *time.Timer
	listener *listener
}

// process is what all suites of the binary share.
var process = struct {
	sync.Mutex
	watches     map[*Watch]bool
	interrupted string // the cause, once a signal has come
	listener    *listener
}{watches: map[*Watch]bool{}}

// Open starts to watch the suite that runs on test. The watch's context
// derives from ctx, and it stops whenever outer does, which may be nil.
func Open(ctx context.Context, test Test, outer *Watch) *Watch {
	w := &Watch{test: test, outer: outer, failFast: flagValue[bool]("test.failfast")}
	w.ctx, w.cancel = context.WithCancel(ctx)
	w.ctx.Done() // makes the channel now, and so not in a synctest bubble
	process.Lock()
	defer process.Unlock()
	process.watches[w] = true
	if process.interrupted != "" {
		w.stop(process.interrupted)
	}
	return w
}

// Close ends the watch.
func (w *Watch) Close() {
	if w.timer != nil {
		w.timer.Stop()
	}
	if w.listener != nil {
		w.listener.leave()
	}
	w.cancel()
	process.Lock()
	defer process.Unlock()
	delete(process.watches, w)
}

// Reserve makes the suite stop before go test's -timeout: by a tenth of its
// length, but no more than most.
func (w *Watch) Reserve(most time.Duration) {
	deadline, ok := w.test.Deadline()
	if !ok {
		return
	}
	timeout := flagValue[time.Duration]("test.timeout")
	w.reserve = shorter(timeout/10, most)
	expire := func() { w.stop(fmt.Sprintf("go test's -timeout of %v is about to expire", timeout)) }
	if left := time.Until(deadline) - w.reserve; left > 0 {
		w.timer = time.AfterFunc(left, expire)
	} else {
		expire()
	}
}

func (w *Watch) stop(cause string) {
	w.cause.CompareAndSwap(nil, cause)
	w.cancel()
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

// Grace returns how long teardown may wait for one thing: most, unless that
// would leave no time for the rest of it before go test's -timeout.
func (w *Watch) Grace(most time.Duration) time.Duration {
	deadline, ok := w.test.Deadline()
	if !ok {
		return most
	}
	left := time.Until(deadline)
	return shorter(most, left-shorter(left, w.reserve)/2)
}

func shorter(a, b time.Duration) time.Duration {
	if a < b {
		return a
	}
	return b
}

// flagValue returns the value of one of package testing's flags.
func flagValue[V bool | time.Duration](name string) V {
	return flag.Lookup(name).Value.(flag.Getter).Get().(V)
}
