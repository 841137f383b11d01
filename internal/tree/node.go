// Package tree keeps what package testing does not tell about a *testing.T: which
// tests are above it, whether it or its subtests have paused, and which limits it
// holds. These facts belong to the T, since several suites may run on one.
package tree

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A Node is the state of one *testing.T. Its exported fields are set before it is
// shared, and never change.
type Node struct {
	T      *testing.T
	Parent *Node // that of the nearest test above T that the library knows, or nil

	running int32 // atomic: the calls of Run in progress

	mu    sync.Mutex
	state State
	held  []Hold
	told  bool // a log line has said that its limits keep tests sequential
}

// A State is what has happened to a node so far.
type State struct {
	Parallel     bool          // it has paused
	HasPaused    bool          // one of its subtests has paused
	Exposed      bool          // the user has its T, and may call Go's own Run or Parallel
	ExposedBelow bool          // it or a node below it is exposed
	Waited       time.Duration // for a slot, a limit or a fixture
}

// State returns a copy of n's state.
func (n *Node) State() State {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.state
}

func (n *Node) update(change func(*State)) {
	n.mu.Lock()
	defer n.mu.Unlock()
	change(&n.state)
}

// BeginRun notes that T.Run is about to be called. A method that made the call
// itself would add to the stack, which Go records for every subtest.
func (n *Node) BeginRun() { atomic.AddInt32(&n.running, +1) }

// EndRun notes that T.Run has returned.
func (n *Node) EndRun() { atomic.AddInt32(&n.running, -1) }

// InRun reports whether a call of T.Run is in progress.
func (n *Node) InRun() bool { return atomic.LoadInt32(&n.running) > 0 }

// NotePause records that n has paused, or is about to.
func (n *Node) NotePause() { n.update(func(s *State) { s.Parallel = true }) }

// NotePausedSubtest records that child, a direct subtest of n, has paused.
func (n *Node) NotePausedSubtest(child *Node) {
	child.NotePause()
	n.update(func(s *State) { s.HasPaused = true })
}

// Expose records that the user has n's T.
func (n *Node) Expose() {
	n.update(func(s *State) { s.Exposed = true })
	for ; n != nil; n = n.Parent {
		n.update(func(s *State) { s.ExposedBelow = true })
	}
}

// AddWaited adds to the time for which n has waited.
func (n *Node) AddWaited(d time.Duration) { n.update(func(s *State) { s.Waited += d }) }
