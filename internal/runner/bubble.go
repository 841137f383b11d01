package runner

import (
	"fmt"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// A Bubble is the Runner that runs one test, from its setup to its last cleanup, in
// a synctest bubble.
//
// Go crashes if a channel, timer or context from inside is touched from outside, and
// time stands still while anything inside waits for a channel from outside. So the
// two sides share only mutexes, and the channels below, which the inside never
// waits for.
type Bubble struct {
	worker         Worker // runs inside
	test           BubbleTest
	cleanupTimeout time.Duration

	tornDown chan struct{} // closed after the test's last cleanup
	over     chan struct{} // closed when synctest.Test has ended
	lost     chan struct{} // closed when the test has gone on without the bubble

	id       int   // set before the test enters
	number   int32 // among the bubbles that have deadlocked, from 1
	skipped  bool  // read once it is torn down
	panicked any   // read once it is over
}

// A BubbleTest is what a Bubble needs of its level, besides [Level].
type BubbleTest interface {
	// Enter moves the test to the bubble's T. It is called inside.
	Enter(*testing.T)
	// Leave moves it back, and drops any teardown that is left inside.
	Leave()
	// Cancel cancels the test's context. It is called inside.
	Cancel()
	// Cancelled reports whether the context has been cancelled from outside.
	Cancelled() bool
	// Stopping reports whether that was for a cause other than teardown.
	Stopping() bool
	// Cutoff returns when a wait that begins now must end, or zero.
	Cutoff() time.Time
	// Fail fails the test, at the user's line among calls if there is one.
	Fail(calls stack.Stack, message string)
}

// NewBubble returns a bubble for test, in which a wait in teardown may take cleanupTimeout.
func NewBubble(test BubbleTest, cleanupTimeout time.Duration) *Bubble {
	return &Bubble{
		test: test, cleanupTimeout: cleanupTimeout,
		tornDown: make(chan struct{}), over: make(chan struct{}), lost: make(chan struct{}),
	}
}

// Run implements [Runner]. The bubble gets a goroutine of its own, so that the test
// can go on without it.
func (b *Bubble) Run(l Level, t *testing.T) {
	go b.runInside(l, t)
	select {
	case <-b.tornDown:
	case <-b.over:
	case <-b.lost:
	}
	if !clock.IsClosed(b.lost) {
		b.conclude(t)
	}
}

func (b *Bubble) runInside(l Level, t *testing.T) {
	defer close(b.over)
	defer func() { b.panicked = recover() }()
	synctestTest(t, func(t *testing.T) {
		b.id = unofficial.Self().Bubble
		t.Cleanup(func() {
			ParkIfLost()
			b.worker.Close()
			b.skipped = t.Skipped()
			b.test.Leave()
			close(b.tornDown)
		})
		b.test.Enter(t)
		l.Run()
	})
}

// conclude passes on to t what became of a bubble that is torn down or over. The
// bubble's T has passed on any failure, but not a skip.
func (b *Bubble) conclude(t *testing.T) {
	if !clock.IsClosed(b.tornDown) {
		b.test.Leave()
	}
	switch {
	case !b.awaitLeftovers(t):
	case unofficial.IsBubbleDeadlock(b.panicked):
		b.failForBlocked(t)
	case b.panicked != nil:
		b.test.Fail(nil, fmt.Sprint("synctest.Test panicked: ", b.panicked))
	}
	if b.skipped && !t.Failed() {
		t.SkipNow()
	}
}

// State implements [Runner].
func (b *Bubble) State() State {
	state := b.worker.State()
	state.InBubble = true
	return state
}

// Abandon implements [Runner]. The channels inside are out of reach, so the test
// notices only when fake time next moves. If it never does, Lose is the way out.
func (b *Bubble) Abandon(report func()) bool {
	report()
	b.worker.detach()
	return true
}

// Lose lets the test go on without the bubble, and without the teardown inside it.
func (b *Bubble) Lose() {
	lost.add(b.id)
	close(b.lost)
}

// Close implements [Runner]. The worker has been closed from inside, or is out of reach.
func (*Bubble) Close() {}
