package lifecycle

import (
	"context"
	"time"

	"github.com/parasuite/parasuite/internal/unofficial"
)

// contexts are the contexts of one level, each made on first use. The level's lock
// guards them.
type contexts struct {
	real       context.Context // cancelled in real time
	cancelReal context.CancelFunc
	cause      string // why the level itself was cancelled before teardown

	// These belong to the test's bubble, and may be touched only from inside.
	fake          context.Context
	cancelFake    context.CancelFunc
	fakeCancelled bool // this one may be read from outside
}

// cancel cancels the contexts that the caller may touch.
func (c *contexts) cancel() {
	if c.real != nil {
		c.cancelReal()
	}
	if c.fake != nil && unofficial.InBubble() {
		c.cancelFake()
		c.fakeCancelled = true
	}
}

// cancelFor cancels them before teardown would.
func (c *contexts) cancelFor(cause string) {
	if c.cause == "" {
		c.cause = cause
	}
	c.cancel()
}

// Context returns the level's context.
func (l *Level) Context() context.Context {
	l.mu.Lock()
	fake := l.contexts.fake
	l.mu.Unlock()
	if fake != nil && unofficial.InBubble() {
		return fake
	}
	return l.realContext()
}

func (l *Level) realContext() context.Context {
	l.mu.Lock()
	defer l.mu.Unlock()
	c := &l.contexts
	if c.real != nil {
		return c.real
	}
	parent := l.suite.watch.Context()
	if l.kind != suiteLevel {
		parent = l.up.realContext()
	}
	if !l.suite.bornInBubble && unofficial.InBubble() {
		// One made here would crash the binary when it is cancelled from
		// outside. Until the bubble ends, ours would only follow the parent's.
		return parent
	}
	c.real, c.cancelReal = context.WithCancel(parent)
	c.real.Done() // makes the channel now, and so never in a later bubble
	switch phase := l.phaseLocked(); {
	case phase >= tearingDown || c.cause != "":
		c.cancelReal()
	case phase == waiting:
		l.push(step{}) // EndBody has not done so
	}
	return c.real
}

// whyCancelled says why l was cancelled before teardown, or is empty. It follows
// the levels that the context derives from.
func (l *Level) whyCancelled() string {
	for at := l; at != nil; {
		at.mu.Lock()
		cause := at.contexts.cause
		at.mu.Unlock()
		if cause != "" {
			return cause
		}
		if at.kind == suiteLevel {
			at = enclosingTest(at)
		} else {
			at = at.up
		}
	}
	return l.suite.watch.Cause()
}

// CleanupContext returns a new context that ends after the cleanup timeout.
func (l *Level) CleanupContext() context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), l.suite.CleanupTimeout)
	if cutoff := l.suite.cutoff(); !cutoff.IsZero() && time.Until(cutoff) < l.suite.CleanupTimeout {
		time.AfterFunc(time.Until(cutoff), cancel)
	}
	_ = cancel // any later cleanup may still use ctx, so only time ends it
	return ctx
}
