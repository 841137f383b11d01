package plan

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A flow is the accesses to one field's own memory, in order. It answers what
// happens to them once each test and subtest has a copy of its parent's struct.
type flow struct {
	field    *types.Var
	accesses []*model.Event
}

func isAccess(e *model.Event) bool { return e.ReadsField() || e.WritesField() }

func isWrite(e *model.Event) bool {
	return e.Op == model.Write || e.Op == model.Update || e.Op == model.Borrow
}

func flows(events []*model.Event) []*flow {
	var list []*flow
	byField := map[*types.Var]*flow{}
	for _, e := range events {
		if !isAccess(e) {
			continue
		}
		if byField[e.Var] == nil {
			byField[e.Var] = &flow{field: e.Var}
			list = append(list, byField[e.Var])
		}
		byField[e.Var].add(e)
	}
	return list
}

// add appends e, but before the accesses of any closure in the value that it
// assigns: in s.f = New(func() { s.f.Stop() }), the closure means the new f.
func (f *flow) add(e *model.Event) {
	i := len(f.accesses)
	for i > 0 && inAssignedClosure(f.accesses[i-1], e) {
		i--
	}
	f.accesses = slices.Insert(f.accesses, i, e)
}

// inAssignedClosure reports whether e is in a closure that is part of the value
// that write assigns. A closure that holds the write too does not count.
func inAssignedClosure(e, write *model.Event) bool {
	closure := storedScope(e)
	return closure != nil && closure != storedScope(write) && e.Scope.Instance == write.Scope.Instance &&
		write.Value != nil && model.Contains(write.Value, e.Node)
}

// reads yields each access that depends on the field's value, with the writes
// that may have given it that value, latest first.
func (f *flow) reads(yield func(read *model.Event, writes []*model.Event) bool) {
	var writes []*model.Event
	for _, e := range f.accesses {
		if e.Op != model.Write && !yield(e, reaching(writes, e)) {
			return
		}
		if isWrite(e) {
			for len(writes) > 0 && supersedes(e, writes[len(writes)-1]) {
				writes = writes[:len(writes)-1]
			}
			writes = append(writes, e)
		}
	}
}

// supersedes reports whether an earlier write tells a later read nothing that
// next does not: it is on the same instance, and can no longer settle one.
func supersedes(next, earlier *model.Event) bool {
	return next.Scope.Instance == earlier.Scope.Instance && isOutside(next) == isOutside(earlier) &&
		(!settles(earlier, next) && next.Scope.In(model.Deferred) == nil || settles(next, earlier))
}

// reaching goes back through writes until one that is sure to precede read, or
// one that read's instance would not see.
func reaching(writes []*model.Event, read *model.Event) (found []*model.Event) {
	for _, w := range slices.Backward(writes) {
		if found = append(found, w); settles(w, read) || !seenBy(w, read) {
			break
		}
	}
	return found
}

func settles(write, read *model.Event) bool {
	return write.Op == model.Write && read.Block.Within(write.Block)
}

func seenBy(write, read *model.Event) bool { return read.Scope.Instance.Within(write.Scope.Instance) }

// divergence returns an access that would see or leave another value than it
// does on one shared struct, or nil if there is none.
func (f *flow) divergence() *model.Event {
	repeated := f.writtenInLoops()
	for read, writes := range f.reads {
		var since *model.Event
		if n := len(writes); n > 0 && !seenBy(writes[n-1], read) {
			return read
		} else if n > 0 && settles(writes[n-1], read) {
			since = writes[n-1]
		}
		if loop := repeated.around(read.Block); loop != nil && (since == nil || !since.Block.Within(loop)) {
			return read
		}
	}
	return cmp.Or(f.aliased(), f.overtaken())
}

// loops maps a block to the innermost loop of some set that holds it, or to nil.
type loops map[*model.Block]*model.Block

func (l loops) around(b *model.Block) *model.Block {
	if _, known := l[b]; !known && b != nil && len(l) > 0 {
		l[b] = l.around(b.Parent)
	}
	return l[b]
}

// writtenInLoops returns the loops that start subtests which write the field.
func (f *flow) writtenInLoops() loops {
	found, seen := loops{}, map[*model.Block]bool{}
	for _, e := range f.accesses {
		for b := e.Scope.Instance.Block; b != nil && isWrite(e) && !seen[b]; b = b.Parent {
			if seen[b] = true; b.Loop {
				found[b] = b
			}
		}
	}
	return found
}

// aliased returns an access through a pointer or a closure that stays with one
// instance while those below it use the field too.
func (f *flow) aliased() *model.Event {
	usedBelow, writtenBelow := map[*model.Instance]bool{}, map[*model.Instance]bool{}
	for _, e := range slices.Backward(f.accesses) {
		inst, lasting := e.Scope.Instance, e.Op == model.Borrow || storedScope(e) != nil
		late := lasting || runsLater(e)
		if lasting && isWrite(e) && usedBelow[inst] || late && e.Op != model.Write && writtenBelow[inst] {
			return e
		}
		for above := inst.Parent; above != nil; above = above.Parent {
			usedBelow[above], writtenBelow[above] = true, writtenBelow[above] || isWrite(e)
		}
	}
	return nil
}

// overtaken returns an access that a subtest puts off until its parent has gone
// on, if the parent writes the field by then: the subtest's copy would be stale.
func (f *flow) overtaken() *model.Event {
	writesLater := map[*model.Instance]bool{}
	for _, e := range slices.Backward(f.accesses) {
		inst := e.Scope.Instance
		if inst.Level == model.SubtestLevel && inOuterCleanup(e) && slices.ContainsFunc(f.accesses, isWrite) {
			return e
		}
		if inst.Level == model.SubtestLevel && e.Op != model.Write && resumesAfter(e, writesLater) {
			return e
		}
		writesLater[inst] = writesLater[inst] || isWrite(e)
	}
	return nil
}

// inOuterCleanup reports whether e is in a cleanup of a test above its instance's.
func inOuterCleanup(e *model.Event) bool {
	entered := e.Scope.Body().Entered
	return e.Scope.In(model.Cleanup) != nil && entered != nil && !e.Repeated && !e.Test.Within(entered.Test)
}

// resumesAfter reports whether e follows the pause of a subtest whose caller is
// among instances.
func resumesAfter(e *model.Event, instances map[*model.Instance]bool) bool {
	return e.Test.Nearest(func(t *model.T) bool {
		paused := t.Pause != nil && (t.Pause.Index < e.Index || runsLater(e))
		return paused && t.Caller != nil && t.Caller.Instance != e.Scope.Instance && instances[t.Caller.Instance]
	}) != nil
}

// inherited reports whether a test or subtest reads what was set above it
// after Run began.
func (f *flow) inherited() bool {
	for read, writes := range f.reads {
		for _, w := range writes {
			if w.Scope.Instance != read.Scope.Instance && w.Scope.Body().Kind != model.Outside {
				return true
			}
		}
	}
	return false
}

// racesWithCopy returns a write that another goroutine may make while Inherit
// copies the struct for a child. Its argument is the result of lastBelow.
func (f *flow) racesWithCopy(parents map[*model.Instance]int) *model.Event {
	for _, e := range f.accesses {
		last, copied := parents[e.Scope.Instance]
		if copied && (!e.Scope.InTeardown() || e.Index < last) && isWrite(e) && (storedScope(e) != nil || e.Op == model.Borrow && e.Callee == nil) {
			return e
		}
	}
	return nil
}

// carriedFrom reports whether a second run of the same value might read what the
// first run wrote at level or below.
func (f *flow) carriedFrom(level model.Level) bool {
	if !slices.ContainsFunc(f.accesses, func(e *model.Event) bool { return isWrite(e) && !isOutside(e) && e.Scope.Instance.Level >= level }) {
		return false
	}
	for read, writes := range f.reads {
		if len(writes) == 0 || !settles(writes[len(writes)-1], read) {
			return true
		}
	}
	return false
}
