package tree

import "github.com/parasuite/parasuite/internal/limit"

// A Hold is a unit of a limit that a node has taken.
type Hold struct {
	Limit   *limit.Limit
	Release func()
}

// Keep has n hold a unit until ReleaseAll.
func (n *Node) Keep(h Hold) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.held = append(n.held, h)
}

// ReleaseAll gives back every unit that n holds.
func (n *Node) ReleaseAll() {
	n.mu.Lock()
	held := n.held
	n.held = nil
	n.mu.Unlock()
	for _, h := range held {
		h.Release()
	}
}

func (n *Node) limits() (limits []*limit.Limit) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, h := range n.held {
		limits = append(limits, h.Limit)
	}
	return limits
}

// Held returns the limits that n and the nodes above it hold.
func (n *Node) Held() (limits []*limit.Limit) {
	for ; n != nil; n = n.Parent {
		limits = append(limits, n.limits()...)
	}
	return limits
}

// Holder returns the nearest node from n up that holds a limit, and the name of
// its first limit. The result is nil if there is none, and n may be nil too.
func (n *Node) Holder() (holder *Node, name string) {
	for ; n != nil; n = n.Parent {
		if limits := n.limits(); len(limits) > 0 {
			return n, limits[0].Name
		}
	}
	return nil, ""
}

// TellOnce reports true the first time that it is called. A holder's effect on its
// subtests is logged once, not for each of them.
func (n *Node) TellOnce() bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	first := !n.told
	n.told = true
	return first
}
