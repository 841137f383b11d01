package lifecycle

import (
	"context"
	"time"

	"github.com/parasuite/parasuite/internal/unofficial"
)

// Context returns the level's context, which is made on first use.
func (l *Level) Context() context.Context {
	if b := get(&l.mu, &l.bubble); b != nil && unofficial.InBubble() {
		return b.ctx
	}
	return l.realContext()
}

// realContext returns the context that is cancelled in real time.
func (l *Level) realContext() context.Context {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ctx != nil {
		return l.ctx
	}
	if unofficial.InBubble() && !l.suite.bornInBubble {
		// One made here would crash the binary when it is cancelled from
		// outside. Until the bubble ends, ours would only follow the parent's.
		return l.parentContext()
	}
	l.ctx, l.cancel = context.WithCancel(l.parentContext())
	l.ctx.Done() // makes the channel now, and so never in a later bubble
	switch phase := l.now(); {
	case phase >= unwinding || l.cause != "":
		l.cancel()
	case phase == waiting:
		l.mark() // EndBody has not done so
	}
	return l.ctx
}

func (l *Level) parentContext() context.Context {
	if l.kind == suiteLevel {
		return l.suite.watch.Context()
	}
	return l.up.realContext()
}

// cancelFor cancels the context before teardown would. l.mu must be held.
func (l *Level) cancelFor(cause string) {
	if l.cause == "" {
		l.cause = cause
	}
	l.cancelContext()
}

// cancelContext cancels what of the context the caller may touch. l.mu must be held.
func (l *Level) cancelContext() {
	if l.cancel != nil {
		l.cancel()
	}
	if l.bubble != nil && unofficial.InBubble() {
		l.bubble.cancel()
		l.bubble.cancelled = true
	}
}

// whyCancelled says why l was cancelled before teardown, or is empty. It follows
// the levels that the context derives from.
func (l *Level) whyCancelled() string {
	for at := l; at != nil; {
		if cause := get(&at.mu, &at.cause); cause != "" {
			return cause
		}
		if at.kind == suiteLevel {
			at = at.enclosingTest()
		} else {
			at = at.up
		}
	}
	return l.suite.watch.Cause()
}

// CleanupContext returns a new context that ends after the cleanup timeout.
func (l *Level) CleanupContext() context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), l.suite.CleanupTimeout)
	if cutoff := l.cutoff(); !cutoff.IsZero() && time.Until(cutoff) < l.suite.CleanupTimeout {
		time.AfterFunc(time.Until(cutoff), cancel)
	}
	_ = cancel // any later cleanup may still use ctx, so only time ends it
	return ctx
}

// cutoff returns when a wait in teardown must end for go test's -timeout. It is
// zero if there is none, or the caller's time is fake.
func (l *Level) cutoff() time.Time {
	if unofficial.InBubble() {
		return time.Time{}
	}
	return l.suite.watch.Cutoff()
}
