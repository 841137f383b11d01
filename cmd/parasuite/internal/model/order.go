package model

// A Block is code that may be passed over or, if it is a loop, repeated. An
// event has happened by the time of every later event within its block.
//
// Blocks thus stand for the dominator tree of a control-flow graph. They are
// not taken from go/cfg, whose graphs end at each function: one tree has to span
// hooks, helpers and callbacks, and know that a helper may skip the test.
type Block struct {
	Parent *Block
	Loop   bool

	depth int
	jump  *Block // an ancestor, chosen so that any other is a logarithmic number of steps away
}

func newRootBlock() *Block {
	b := new(Block)
	b.jump = b
	return b
}

// child returns a new block within b. The lengths of the jumps follow the skew
// binary numbers: two equal ones in a row merge into one.
func (b *Block) child(loop bool) *Block {
	c := &Block{Parent: b, Loop: loop, depth: b.depth + 1, jump: b}
	if b.depth-b.jump.depth == b.jump.depth-b.jump.jump.depth {
		c.jump = b.jump.jump
	}
	return c
}

// Within reports whether b is outer or is nested in it.
func (b *Block) Within(outer *Block) bool {
	for b.depth > outer.depth {
		if b.jump.depth >= outer.depth {
			b = b.jump
		} else {
			b = b.Parent
		}
	}
	return b == outer
}

// Follows reports whether earlier is sure to have happened by the time of e.
func (e *Event) Follows(earlier *Event) bool {
	return (earlier.Index < e.Index || e.IsPutOffPast(earlier)) && e.Block.Within(earlier.Block)
}

// IsPutOffPast reports whether e is in a cleanup or a deferred call that waits
// for other, wherever the trace lists the two.
func (e *Event) IsPutOffPast(other *Event) bool {
	if e.Test != other.Test {
		return false
	}
	deferred := e.Scope.In(Deferred)
	return e.Scope.In(Cleanup) != nil || deferred != nil && other.Scope.Within(deferred.Parent)
}

// ParallelBelow returns the outermost test that is sure to be parallel at e,
// among those from the test of e up to but excluding top. It may be nil.
func (e *Event) ParallelBelow(top *T) (found *T) {
	for t := e.Test; t != top; t = t.Parent {
		if t == nil {
			return nil
		}
		if t.ByOption || t.Pause != nil && e.Follows(t.Pause) {
			found = t
		}
	}
	return found
}
