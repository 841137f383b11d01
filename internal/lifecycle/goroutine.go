package lifecycle

import (
	"context"
	"fmt"
	"os"
	"sync"
	"time"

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
	g := &goroutine{level: l, started: at, done: make(chan struct{})}
	ctx := l.Context()
	l.expectCleanup()
	l.t.Cleanup(g.join)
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
}

// settle is Level.settle for as long as the test waits. After that the test
// has failed, and package testing would panic if it were told again.
func (g *goroutine) settle(value any) {
	g.mu.Lock()
	defer g.mu.Unlock()
	defer g.level.cancelContext()
	if !g.abandoned {
		g.level.settle(value)
	} else if value != nil {
		fmt.Fprintf(os.Stderr, "parasuite: a goroutine that outlasted %s panicked: %q\n", g.level.t.Name(), fmt.Sprint(value))
	}
}

func (g *goroutine) join() {
	l := g.level
	l.beginCleanup()
	defer l.endCleanup()
	grace := l.grace()
	timer := time.NewTimer(grace)
	defer timer.Stop()
	select {
	case <-g.done:
	case <-timer.C:
		g.abandon(grace)
	}
}

func (g *goroutine) abandon(waited time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.abandoned = true
	when := fmt.Sprintf("after a wait of %v (Options.CleanupTimeout)", waited)
	if waited < g.level.suite.CleanupTimeout {
		when = "as go test's -timeout nears"
	}
	report.Error(g.level.t, g.started.Line(),
		"the goroutine started here is still running "+when+": make it return when its context is cancelled")
}
