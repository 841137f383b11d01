package runner

import (
	"fmt"
	"runtime"
	"time"

	"github.com/parasuite/parasuite/internal/clock"
	"github.com/parasuite/parasuite/internal/stack"
)

// A Goroutine runs a piece of the user's code beside its caller.
type Goroutine struct{ done chan struct{} }

// NewGoroutine returns a goroutine that has yet to be started.
func NewGoroutine() *Goroutine { return &Goroutine{make(chan struct{})} }

// Start calls fn on g.
func (g *Goroutine) Start(fn func()) { go g.run(fn) }

func (g *Goroutine) run(fn func()) {
	defer close(g.done)
	fn()
	runtime.KeepAlive(g) // a stack dump prints only the arguments that are still live
}

// Stack returns the calls that g is in.
func (g *Goroutine) Stack() stack.Stack {
	for _, other := range stack.All() {
		if other.Pointer(GoName) == fmt.Sprintf("%p", g) {
			return other.Stack
		}
	}
	return nil
}

// Wait reports whether g ends within d, and before cutoff unless that is zero.
//
//go:noinline
func (g *Goroutine) Wait(d time.Duration, cutoff time.Time) bool {
	ended := clock.Wait(g.done, d, cutoff)
	runtime.KeepAlive(g) // a stack dump prints no arguments of an inlined call either
	return ended
}
