package lifecycle

import (
	"context"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// A bubble is the synctest bubble that one test runs in. Go crashes if a channel,
// timer or context from inside is touched from outside, and time stands still
// while anything inside waits for a channel from outside.
type bubble struct {
	// These are made inside.
	ctx    context.Context
	cancel context.CancelFunc
	id     int

	// These are made outside.
	tornDown chan struct{} // closed after the test's last cleanup
	over     chan struct{} // closed when synctest.Test has ended
	lost     chan struct{} // closed when the test has gone on without the bubble
	times    chan struct{} // requests for the real time
	answers  chan time.Time

	cancelled bool // ctx is; the level's lock guards it
	skipped   bool // read once it is torn down
	panicked  any  // read once it is over
}

const notInBubble = " cannot be called in fake time (Options.Synctest): "

// refusedInBubble has the way round each call that Go forbids in a bubble.
var refusedInBubble = map[string]misuse{
	"t.Run":      "Run" + notInBubble + "use a loop or a method for each case, or move this test to a suite without that option",
	"t.Parallel": "Parallel" + notInBubble + "set Options.Parallel, which pauses each test before its bubble begins",
	"t.Deadline": "Deadline" + notInBubble + "go test's deadline is in real time, so use Context, which is cancelled as it nears",
	"synctest":   "synctest.Test" + notInBubble + "the test is in a bubble already, so call its function directly",
	"suite.Run":  "suite.Run cannot be called in fake time: call it from outside the bubble, and set that suite's Options.Synctest",
}

func (l *Level) inBubble() bool { return l.suite.Synctest && get(&l.mu, &l.bubble) != nil }

// playInBubble runs a test from its setup to its last cleanup in a bubble.
func (l *Level) playInBubble() {
	b := &bubble{
		tornDown: make(chan struct{}), over: make(chan struct{}), lost: make(chan struct{}),
		times: make(chan struct{}), answers: make(chan time.Time),
	}
	l.realContext()
	l.whileOpen(l.ensureEnd) // the level ends outside, whatever becomes of the bubble
	go b.run(l)
	if b.wait() {
		l.settleBubble(b)
	}
}

// run has a goroutine of its own, which the test can go on without.
func (b *bubble) run(l *Level) {
	defer close(b.over)
	defer func() { b.panicked = recover() }()
	synctestTest(l.host.t, func(t *testing.T) {
		defer l.endBodyInBubble()
		l.enter(b, t)
		l.setUpAll()
		l.delegate(call{hook: Body})
	})
}

// wait tells the real time to those inside, until b is torn down or over or, if it
// reports false, lost.
func (b *bubble) wait() bool {
	for {
		select {
		case <-b.times:
			b.answers <- time.Now()
			continue
		case <-b.tornDown:
		case <-b.over:
		case <-b.lost:
		}
		return !clock.IsClosed(b.lost)
	}
}

// realTime is time.Now, even in l's bubble.
func (l *Level) realTime() time.Time {
	if b := get(&l.mu, &l.bubble); b != nil && unofficial.InBubble() {
		select {
		case b.times <- struct{}{}:
			return <-b.answers
		case <-b.tornDown:
		case <-b.lost:
		}
	}
	return time.Now()
}

// enter moves l to the T of b.
func (l *Level) enter(b *bubble, t *testing.T) {
	b.ctx, b.cancel = context.WithCancel(context.Background())
	b.id = stack.Self().Bubble
	l.whileOpen(func() { l.t, l.bubble = t, b })
	t.Cleanup(func() {
		l.parkIfLost()
		l.dismissWorker()
		b.skipped = t.Skipped()
		l.whileOpen(l.leaveBubble)
		close(b.tornDown)
	})
	l.script.Rebind(t)
}

// leaveBubble moves l back to its own T, on which only one mark is pending.
// l.mu must be held.
func (l *Level) leaveBubble() {
	l.t, l.worker, l.pending = l.host.t, nil, pending{1}
	if !clock.IsClosed(l.bubble.lost) {
		l.bubble = nil
	}
}

// endBodyInBubble begins teardown at once, since a bubble has no subtests.
func (l *Level) endBodyInBubble() {
	l.parkIfLost()
	l.failIfStopped()
	l.beginCleanup()
}

// settleBubble passes on what became of a bubble that is torn down or over. Its T
// has passed on any failure, but not a skip.
func (l *Level) settleBubble(b *bubble) {
	if !clock.IsClosed(b.tornDown) {
		l.whileOpen(l.leaveBubble)
	}
	switch {
	case !l.awaitLeftovers(b):
	case unofficial.IsBubbleDeadlock(b.panicked):
		l.failForBlocked(b)
	case b.panicked != nil:
		l.Errorf("synctest.Test panicked: %v", b.panicked)
	}
	if b.skipped && !l.t.Failed() {
		l.t.SkipNow()
	}
}

// loseBubble lets the test go on without its bubble. l.mu must be held.
func (l *Level) loseBubble() {
	if b := l.bubble; b != nil && !clock.IsClosed(b.lost) {
		l.failOpen(l.script.Line(), "the rest of teardown has not run: fake time stands still while a goroutine in the bubble is busy, or waits for I/O or a mutex")
		close(b.lost)
		l.leaveBubble()
		l.phase = unwinding
	}
}

// parkIfLost blocks a goroutine in a lost bubble for good. The test may have
// ended, and package testing would panic if it heard from the bubble's T again.
func (l *Level) parkIfLost() {
	if !l.suite.Synctest {
		return
	}
	if b := get(&l.mu, &l.bubble); b != nil && clock.IsClosed(b.lost) && unofficial.InBubble() {
		select {}
	}
}
