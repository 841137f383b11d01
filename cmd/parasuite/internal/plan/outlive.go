package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// outliving returns an access to the field of f through a pointer or a closure
// that may be kept when its test or subtest has ended. That would stay with the
// old instance, where in testify it sees what later tests write. The flows of all
// the suite's fields are in all.
func (p fields) outliving(s *Suite, f *flow, all []*flow) *model.Event {
	for _, level := range []model.Level{model.SubtestLevel, model.TestLevel} {
		i := slices.IndexFunc(f.accesses, func(e *model.Event) bool { return e.Scope.Instance.Level >= level && lastingOf(e) != nil })
		if i >= 0 && f.changesBeyond(f.accesses[i], level) && p.isKept(s, f, all, level) {
			return f.accesses[i]
		}
	}
	return nil
}

// lastingNodes returns the pointers to the field, and the closures that use it,
// which are made at level or below.
func (f *flow) lastingNodes(level model.Level) (nodes []ast.Node) {
	for _, e := range f.accesses {
		if e.Scope.Instance.Level >= level {
			nodes = append(nodes, lastingOf(e)...)
		}
	}
	return nodes
}

// lastingOf returns the closure and the pointer through which e may happen later.
// It can have either, both or neither.
func lastingOf(e *model.Event) (nodes []ast.Node) {
	if stored := e.Scope.In(model.Stored); stored != nil {
		nodes = append(nodes, stored.Site)
	}
	if e.Op == model.Borrow {
		nodes = append(nodes, e.Node)
	}
	return nodes
}

// changesBeyond reports whether it could matter that first, the earliest pointer
// or closure, stays with its instance: the field is written at level or below, or
// further on by a test above it, and more than that one instance uses it.
func (f *flow) changesBeyond(first *model.Event, level model.Level) bool {
	inst := first.Scope.Instance
	shared := inst.Level == model.SubtestLevel || slices.ContainsFunc(f.accesses, func(e *model.Event) bool { return e.Scope.Instance != inst })
	return shared && slices.ContainsFunc(f.accesses, func(e *model.Event) bool {
		return isWrite(e) && (e.Scope.Instance.Level >= level || e.Index > first.Index && inst.Within(e.Scope.Instance))
	})
}

// isKept reports whether the pointers and closures of f that are made at level or
// below get into something that lasts longer than an instance of that level.
func (p fields) isKept(s *Suite, f *flow, all []*flow, level model.Level) bool {
	pointers, makers := p.facts.PointerFlow(f.lastingNodes(level), model.Functions(p.events(s))), f.makersAt(level)
	return pointers.ReachesPackage() ||
		slices.ContainsFunc(all, func(holder *flow) bool {
			return pointers.Holds(holder.field) && holder.divergence() != nil || pointers.Alters(holder.field) && holder.comesFromAbove(makers, level)
		}) ||
		level == model.SubtestLevel && slices.ContainsFunc(p.events(s), func(e *model.Event) bool { return leavesSubtest(e, pointers) })
}

// makersAt returns the instances of level within which a pointer or closure is made.
func (f *flow) makersAt(level model.Level) map[*model.Instance]bool {
	makers := map[*model.Instance]bool{}
	for _, e := range f.accesses {
		if lastingOf(e) != nil {
			makers[atLevel(e.Scope.Instance, level)] = true
		}
	}
	return makers
}

// atLevel returns the nearest of inst and its ancestors that is no deeper than level.
func atLevel(inst *model.Instance, level model.Level) *model.Instance {
	for inst.Level > level {
		inst = inst.Parent
	}
	return inst
}

// comesFromAbove reports whether one of the instances of level, or a subtest of
// it, may read a value that was set above it.
func (f *flow) comesFromAbove(instances map[*model.Instance]bool, level model.Level) bool {
	for read, writes := range f.reads {
		inst := atLevel(read.Scope.Instance, level)
		if inst.Level == level && instances[inst] && (len(writes) == 0 || !writes[len(writes)-1].Scope.Instance.Within(inst)) {
			return true
		}
	}
	return false
}

// leavesSubtest reports whether e starts a subtest that names an older local
// variable which holds one of pointers.
func leavesSubtest(e *model.Event, pointers *facts.Flow) bool {
	return e.Op == model.Enter && e.Scope.Kind == model.Subtest && model.Has(e.Node, func(id *ast.Ident) bool {
		v := facts.Variable(e.Scope.Pkg.Info, id)
		return v != nil && v.Kind() == types.LocalVar && v.Pos() < e.Node.Pos() && pointers.Holds(v)
	})
}
