package lifecycle

import (
	"context"
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/profile"
)

// beginWait begins a wait for something that tests share, and returns the function
// that ends it. The wait counts against no test's timeout, not even that of a test
// which runs this suite.
func (l *Level) beginWait(span profile.Span) (end func()) {
	start, endSpan := l.realTime(), l.startSpan(span)
	l.addWaitsUpwards(+1)
	return func() {
		l.addWaitsUpwards(-1)
		l.host.addWaited(l.realTime().Sub(start))
		endSpan()
	}
}

func (l *Level) addWaitsUpwards(n int32) {
	for ; l != nil; l = l.up {
		l.addWaits(n)
	}
}

func (h *host) addWaited(d time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.waited += d
}

// Await waits for the named fixture until ready is closed, and returns "". If t
// is or lies below a level that is cancelled first, it returns the cause.
func Await(t testing.TB, fixture string, ready <-chan struct{}) (cause string) {
	l := levelOf(t)
	if l == nil {
		<-ready
		return ""
	}
	defer l.beginWait(profile.Span{Phase: "fixture", Name: fixture})()
	ctx := l.realContext()
	if l.currentPhase() >= unwinding {
		ctx = l.suite.watch.Context() // the level's own is always cancelled by now
	}
	return l.await(ctx, ready)
}

func (l *Level) await(ctx context.Context, ready <-chan struct{}) (cause string) {
	select {
	case <-ready:
		return ""
	case <-ctx.Done():
	}
	if cause = l.whyCancelled(); cause == "" {
		cause = "the test has ended"
	}
	return cause
}

// levelOf returns the first level on or above t, or nil.
func levelOf(tb testing.TB) *Level {
	if t, ok := tb.(*testing.T); ok {
		if h := directory.nearest(t); h != nil {
			return h.first
		}
	}
	return nil
}
