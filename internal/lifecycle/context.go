package lifecycle

import (
	"context"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
)

// Context returns the level's context, which is made on first use.
func (l *Level) Context() context.Context {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ctx != nil {
		return l.ctx
	}
	if inBubble() {
		// One made here would crash the binary when it is cancelled from
		// outside. Until the bubble ends, ours would only follow the parent's.
		return l.parentContext()
	}
	l.ctx, l.cancel = context.WithCancel(l.parentContext())
	l.ctx.Done() // makes the channel now, and so never in a bubble
	switch phase := l.now(); {
	case phase == waiting:
		l.mark() // EndBody has not done so
	case phase >= unwinding:
		l.cancel()
	}
	return l.ctx
}

func (l *Level) parentContext() context.Context {
	if l.kind == suiteLevel {
		return l.suite.watch.Context()
	}
	return l.up.Context()
}

var processStart = time.Now()

// inBubble reports whether the caller runs within synctest.Test, whose clock
// starts in the year 2000.
func inBubble() bool { return time.Now().Before(processStart) }

func (l *Level) cancelContext() {
	if cancel := get(l, &l.cancel); cancel != nil {
		cancel()
	}
}

// CleanupContext returns a new context that ends after the cleanup timeout.
func (l *Level) CleanupContext() context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), l.suite.CleanupTimeout)
	if grace := l.grace(); grace < l.suite.CleanupTimeout {
		time.AfterFunc(grace, cancel)
	}
	_ = cancel // any later cleanup may still use ctx, so only time ends it
	return ctx
}

func (l *Level) grace() time.Duration { return l.suite.watch.Grace(l.suite.CleanupTimeout) }

// startClock starts the timeout, if there is one.
func (l *Level) startClock() {
	if l.suite.Timeout == 0 {
		return
	}
	l.Context()
	l.clock = clock.Start(l.suite.Timeout, func() {
		l.Errorf("test timed out after %v (Options.Timeout)", l.suite.Timeout)
		l.cancelContext()
	})
}
