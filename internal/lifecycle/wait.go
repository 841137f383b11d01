package lifecycle

import (
	"testing"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/profile"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// addWaits counts the waits during which l is neither timed nor abandoned.
func (l *Level) addWaits(n int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.timeRun()
	l.waits += n
	l.timeRun()
}

// timeRun returns the time that counts toward l's Timeout, or zero if it has none.
// l.mu must be held. In a bubble, whose time is fake, it only stops the count until
// the watchdog's next check.
func (l *Level) timeRun() time.Duration {
	if l.kind == suiteLevel || l.suite.Timeout == 0 {
		return 0
	}
	return l.stopwatch.Observe(l.waits == 0 && !unofficial.InBubble())
}

// beginWait begins a wait for something that tests share, and returns the function
// that ends it. The wait counts against no test's timeout, not even that of a test
// which runs this suite.
func (l *Level) beginWait(span profile.Span) (end func()) {
	addUpwards := func(n int) {
		for up := l; up != nil; up = up.up {
			up.addWaits(n)
		}
	}
	start, endSpan := clock.Real(), l.startSpan(span)
	addUpwards(+1)
	return func() {
		addUpwards(-1)
		l.node.AddWaited(clock.Real().Sub(start))
		endSpan()
	}
}

// Await waits for the named fixture until ready is closed, and returns "". If tb
// is or lies below a level that is cancelled first, it returns the cause.
func Await(tb testing.TB, fixture string, ready <-chan struct{}) (cause string) {
	var l *Level
	if t, ok := tb.(*testing.T); ok {
		l = directory.Nearest(t)
	}
	if l == nil {
		<-ready
		return ""
	}
	defer l.beginWait(profile.Span{Phase: "fixture", Name: fixture})()
	ctx := l.realContext()
	if l.currentPhase() >= tearingDown {
		ctx = l.suite.watch.Context() // the level's own is always cancelled by now
	}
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
