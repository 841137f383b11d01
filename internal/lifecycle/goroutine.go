package lifecycle

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/parasuite/parasuite/internal/unofficial"
	untraced "github.com/parasuite/parasuite/internal/untraced/assert"

	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
)

// A goroutine is one that Go has started.
type goroutine struct {
	*runner.Goroutine
	level   *Level
	started stack.PC

	mu        sync.Mutex
	abandoned bool // the test no longer waits for it, and may have ended
}

// Go runs fn on a new goroutine, and registers a cleanup that waits for it.
// The user asked for it at the given place.
func (l *Level) Go(fn func(context.Context), at stack.PC) {
	runner.ExitIfAbandoned()
	g, ctx := &goroutine{Goroutine: runner.NewGoroutine(), level: l, started: at}, l.Context()
	l.whileOpen(func() {
		l.hasGoroutines = true
		l.push(step{goroutine: g})
	})
	g.Start(func() {
		returned := false
		defer func() {
			if !returned {
				g.settle(recover())
			}
		}()
		untraced.Func[context.Context](fn).Test(ctx)
		returned = true
	})
}

// settle is Level.settle for as long as the test waits. After that package testing
// would panic if it were told, so a panic is a late failure.
func (g *goroutine) settle(value any) {
	g.mu.Lock()
	defer g.mu.Unlock()
	l := g.level
	defer func() {
		l.whileOpen(func() { l.contexts.cancelFor("a goroutine started by Go has ended the test") })
		if !unofficial.InBubble() { // in a bubble the watchdog is awake already
			dog.Wake()
		}
	}()
	switch calls := stack.Current().From(unofficial.Panic, unofficial.Goexit); {
	case !g.abandoned && !l.Ended():
		l.settle(value)
	case !calls.StartsIn(unofficial.Panic):
	case g.abandoned:
		report.Now("a goroutine that outlasted %s panicked: %q", l.node.T.Name(), fmt.Sprint(value))
	default:
		if _, reported := value.(misuse); !reported { // a failing Require has said so itself
			l.fail(l.lineOf(calls), fmt.Sprintf("a goroutine started by Go panicked: %v%v", value, calls.User()))
		}
	}
}

// wait waits for g to end. If that takes too long, it fails the test.
func (g *goroutine) wait() {
	s := g.level.suite
	cutoff := s.cutoff()
	if g.Wait(s.CleanupTimeout, cutoff) {
		return
	}
	g.mu.Lock()
	g.abandoned = true
	g.mu.Unlock()
	when := fmt.Sprintf("after a wait of %v (Options.CleanupTimeout)", s.CleanupTimeout)
	if !cutoff.IsZero() && time.Until(cutoff) <= 0 {
		when = "as go test's -timeout nears"
	}
	g.level.fail(g.started.Line(), "the goroutine started here is still running "+when+": make it return when its context is cancelled")
}
