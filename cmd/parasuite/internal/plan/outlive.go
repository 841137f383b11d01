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
func (p *planner) outliving(s *Suite, f *flow, all []*flow) *model.Event {
	for _, level := range []model.Level{model.SubtestLevel, model.TestLevel} {
		i := slices.IndexFunc(f.accesses, func(e *model.Event) bool { return e.Scope.Instance.Level == level && lastingNode(e) != nil })
		if i >= 0 && !f.isUsedByOneTest() && p.isKept(s, p.facts.PointerFlow(f.lastingNodes(level), scopesOf(p.events(s))), all, level) {
			return f.accesses[i]
		}
	}
	return nil
}

// lastingNodes returns the pointers to the field, and the closures that use it,
// which are made at level or below.
func (f *flow) lastingNodes(level model.Level) (nodes []ast.Node) {
	for _, e := range f.accesses {
		if node := lastingNode(e); node != nil && e.Scope.Instance.Level >= level {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// lastingNode returns the pointer or closure through which e may happen later, or nil.
func lastingNode(e *model.Event) ast.Node {
	if stored := e.Scope.In(model.Stored); stored != nil {
		return stored.Site
	}
	if e.Op == model.Borrow {
		return e.Node
	}
	return nil
}

func (f *flow) isUsedByOneTest() bool {
	first := f.accesses[0].Scope.Instance
	return first.Level == model.TestLevel && !slices.ContainsFunc(f.accesses, func(e *model.Event) bool { return e.Scope.Instance != first })
}

// isKept reports whether pointers, which are made at level, get into something
// that lasts longer than an instance of that level.
func (p *planner) isKept(s *Suite, pointers *facts.Flow, all []*flow, level model.Level) bool {
	return pointers.ReachesPackage() ||
		slices.ContainsFunc(all, func(f *flow) bool {
			return pointers.Holds(f.field) && f.divergence() != nil || pointers.Alters(f.field) && f.comesFromAbove(level)
		}) ||
		level == model.SubtestLevel && slices.ContainsFunc(p.events(s), func(e *model.Event) bool { return leavesSubtest(e, pointers) })
}

// comesFromAbove reports whether an instance of level may read a value that it has not set.
func (f *flow) comesFromAbove(level model.Level) bool {
	for read, writes := range f.reads {
		if read.Scope.Instance.Level == level && (len(writes) == 0 || writes[len(writes)-1].Scope.Instance != read.Scope.Instance) {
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

// scopesOf returns the scopes of the functions that events enter.
func scopesOf(events []*model.Event) (scopes []*model.Scope) {
	for _, e := range events {
		if e.Op == model.Enter && e.Scope.Func != nil {
			scopes = append(scopes, e.Scope)
		}
	}
	return scopes
}
