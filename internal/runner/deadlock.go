package runner

import (
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// endOfTime is where a bubble's clock overflows, in the year 2262.
var endOfTime = time.Unix(0, math.MaxInt64)

// Call implements [Runner].
//
// While it waits it sleeps, for longer each time. So fake time moves even if all else
// is blocked, and Go never finds a deadlock, which would end the bubble without
// teardown. A call that outlasts half of all the fake time that is left counts as
// deadlocked: the first time, that is over a century. After each sleep, Call passes
// on a cancellation that has come from outside.
func (b *Bubble) Call(l Level, c Call) bool {
	s, start := b.worker.send(l, c), time.Now()
	for patience := endOfTime.Sub(start) / 2; time.Since(start) <= patience; {
		if b.test.Cancelled() {
			b.test.Cancel()
		}
		if returned, over := b.await(s, time.Since(start)/16+time.Millisecond); over {
			return returned
		}
	}
	return b.breakDeadlock(s)
}

// await waits for at most d until the call of s is over, which it also is if s has
// been abandoned.
func (b *Bubble) await(s *server, d time.Duration) (returned, over bool) {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case result := <-s.results:
		return result.ok, true
	case <-timer.C:
	}
	ParkIfLost()
	if b.worker.State().Goroutine != 0 {
		return false, false
	}
	synctestWait() // tells the race detector that teardown follows what s has done
	return false, true
}

// breakDeadlock fails and cancels the test, and abandons s if that does not help.
func (b *Bubble) breakDeadlock(s *server) bool {
	calls := b.blockedAt()
	b.test.Fail(calls, fmt.Sprint("deadlock: the test is blocked here, and nothing in its bubble can wake it", calls.Shown(), b.whyNoStack()))
	b.test.Cancel()
	if returned, over := b.await(s, b.cleanupTimeout); over {
		return returned
	}
	b.worker.detach()
	returned, _ := b.await(s, time.Nanosecond) // it may have returned just in time
	return returned
}

// blockedAt returns the calls at which the worker is blocked.
func (b *Bubble) blockedAt() stack.Stack {
	id := b.worker.State().Goroutine
	for _, g := range b.goroutines() {
		if g.ID == id {
			return callsOf(g)
		}
	}
	return nil
}

// Go shows another goroutine's stack only together with all the rest, and each deadlock
// leaves a goroutine behind for good. To look each time would take quadratic time.
const mostStacks = 100

var deadlocks int32 // atomic: how many bubbles have had one

// goroutines returns all goroutines for the report of a deadlock, or none if there
// have been too many.
func (b *Bubble) goroutines() []stack.Goroutine {
	if b.number == 0 {
		b.number = atomic.AddInt32(&deadlocks, 1)
	}
	if b.number > mostStacks {
		return nil
	}
	return stack.All()
}

func (b *Bubble) whyNoStack() string {
	if b.number <= mostStacks {
		return ""
	}
	return fmt.Sprintf("\nonly the first %d deadlocks show their stacks: use -run to see this one", mostStacks)
}

// callsOf returns the calls of g's current hook, body or cleanup.
func callsOf(g stack.Goroutine) stack.Stack { return g.Stack.Within(ServeName, unofficial.RunCleanup) }
