package lifecycle

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/stack"
)

// A goroutine is one that Go has started.
type goroutine struct {
	level   *Level
	started stack.PC
	done    chan struct{}

	mu        sync.Mutex
	abandoned bool // the test no longer waits for it, and may have ended
}

// Go runs fn on a new goroutine, and registers a cleanup that waits for it.
// The user asked for it at the given place.
func (l *Level) Go(fn func(context.Context), at stack.PC) {
	exitIfAbandoned()
	g := &goroutine{level: l, started: at, done: make(chan struct{})}
	ctx := l.Context()
	l.expectCleanup().Cleanup(g.join)
	go g.run(ctx, fn)
}

func (g *goroutine) run(ctx context.Context, fn func(context.Context)) {
	defer close(g.done)
	returned := false
	defer func() {
		if !returned {
			g.settle(recover())
		}
	}()
	fn(ctx)
	returned = true
	runtime.KeepAlive(g) // a dump shows it
}

// settle is Level.settle for as long as the test waits. After that the test
// has failed, and package testing would panic if it were told again.
func (g *goroutine) settle(value any) {
	g.mu.Lock()
	defer g.mu.Unlock()
	l := g.level
	defer l.whileOpen(func() { l.cancelFor("a goroutine started by Go has ended the test") })
	if !g.abandoned && !l.Ended() {
		l.settle(value)
	} else if value != nil {
		report.Now("a goroutine that outlasted %s panicked: %q", l.host.t.Name(), fmt.Sprint(value))
	}
}

func (g *goroutine) join() {
	l := g.level
	l.beginCleanup()
	defer l.endCleanup()
	if cutoff := l.cutoff(); !clock.Wait(g.done, l.suite.CleanupTimeout, cutoff) {
		g.abandon(cutoff)
	}
}

func (g *goroutine) abandon(cutoff time.Time) {
	set(&g.mu, &g.abandoned, true)
	when := fmt.Sprintf("after a wait of %v (Options.CleanupTimeout)", g.level.suite.CleanupTimeout)
	if !cutoff.IsZero() && time.Until(cutoff) <= 0 {
		when = "as go test's -timeout nears"
	}
	g.level.fail(g.started.Line(), "the goroutine started here is still running "+when+": make it return when its context is cancelled")
}
