package runner

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/parasuite/parasuite/internal/unofficial"
)

// Go cannot kill a goroutine, so code that a test has gone on without may wake at
// any time. These are the numbers of such goroutines, and of such bubbles.
var abandoned, lost numbers

// numbers is a set that is cheap to ask while it is empty, as it nearly always is.
type numbers struct {
	used int32 // atomic: 1 once it has a member
	set  sync.Map
}

func (n *numbers) add(id int) {
	n.set.Store(id, true)
	atomic.StoreInt32(&n.used, 1)
}

func (n *numbers) isEmpty() bool { return atomic.LoadInt32(&n.used) == 0 }

func (n *numbers) has(id int) bool {
	_, ok := n.set.Load(id)
	return ok
}

// WasAbandoned reports whether the goroutine with that number has been abandoned.
func WasAbandoned(id int) bool { return abandoned.has(id) }

// IsAbandoned reports whether the caller's goroutine has been abandoned.
func IsAbandoned() bool { return !abandoned.isEmpty() && abandoned.has(unofficial.Self().ID) }

// ExitIfAbandoned ends abandoned code that has woken, before it can disturb the
// test that has gone on without it.
func ExitIfAbandoned() {
	if IsAbandoned() {
		runtime.Goexit()
	}
}

// ParkIfLost blocks the caller for good if its test has gone on without its bubble.
// The test may have ended, and package testing would panic if it heard from the
// bubble's T again.
func ParkIfLost() {
	if !lost.isEmpty() && lost.has(unofficial.Self().Bubble) {
		select {}
	}
}
