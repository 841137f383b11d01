// Package limit provides counting semaphores that are taken in a fixed order,
// so that their holders cannot wait for each other in a circle.
package limit

import (
	"context"
	"errors"
	"fmt"
	"sort"
	"sync/atomic"

	"github.com/parasuite/parasuite/internal/share"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// A Limit has a number of units, each held by at most one holder.
type Limit struct {
	Name  string
	Size  int
	key   string        // for other processes; empty unless it was made before the tests began
	rank  uint32        // the order of creation
	taken chan struct{} // nil if Size is below 1
	fake  bool          // it was made in a synctest bubble, outside which taken cannot be used
}

var created uint32

// New returns a limit with n units. Plan refuses one that has none.
func New(name string, n int) *Limit {
	l := &Limit{Name: name, Size: n, rank: atomic.AddUint32(&created, 1), fake: unofficial.InBubble()}
	if n > 0 {
		l.taken = make(chan struct{}, n)
		l.offer()
	}
	return l
}

var errCancelled = errors.New("the test's context is cancelled")

// Take waits for a unit until ctx is done, and returns the function that gives it back.
// The process of an isolated test takes it from the first process.
func (l *Limit) Take(ctx context.Context) (release func(), err error) {
	if ctx.Err() != nil {
		return nil, errCancelled
	}
	if share.Upstream != "" {
		return l.takeUpstream(ctx)
	}
	select {
	case l.taken <- struct{}{}:
		return func() { <-l.taken }, nil
	case <-ctx.Done():
		return nil, errCancelled
	}
}

// Plan returns the wanted limits that are not yet held, each once, in the
// order in which to take them. It fails if taking them could wait forever.
func Plan(held, wanted []*Limit) ([]*Limit, error) {
	var plan []*Limit
	for _, l := range wanted {
		if contains(held, l) || contains(plan, l) {
			continue
		}
		if err := l.check(held); err != nil {
			return nil, err
		}
		plan = append(plan, l)
	}
	sort.Slice(plan, func(i, j int) bool { return plan[i].rank < plan[j].rank })
	return plan, nil
}

func (l *Limit) check(held []*Limit) error {
	if l == nil {
		return errors.New("the limit is nil or zero: make it with suite.NewLimit")
	}
	if l.Size < 1 {
		return fmt.Errorf("limit %q has %d units: give suite.NewLimit at least 1", l.Name, l.Size)
	}
	if l.fake {
		return fmt.Errorf("limit %q was made in fake time, and cannot be shared: make it in a package variable", l.Name)
	}
	if l.key == "" && share.Upstream != "" {
		return fmt.Errorf("limit %q was made by a test, so it cannot count across the processes of Options.Isolate: make it in a package variable", l.Name)
	}
	for _, h := range held {
		if h.rank > l.rank {
			return fmt.Errorf("taking limit %q while limit %q is held could deadlock: "+
				"take both in one call, or in the order of their creation", l.Name, h.Name)
		}
	}
	return nil
}

func contains(limits []*Limit, l *Limit) bool {
	for _, other := range limits {
		if other == l {
			return true
		}
	}
	return false
}
