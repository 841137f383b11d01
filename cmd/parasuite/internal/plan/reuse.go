package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkReuse refuses a value that may be run again on the same test, when its
// first run has not been torn down.
func (p *planner) checkReuse(s *Suite) *Reason {
	return firstReason(reusedEntries(s), func(e *model.Entry) *Reason {
		if p.planEntry(&Suite{}, e, "") == nil {
			return nil
		}
		return because(e.Value.Pos(), "this value may be run again before its first run is torn down; pass a new value each time")
	})
}

// reusedEntries returns the calls of Run whose value may be run more than once.
func reusedEntries(s *Suite) []*model.Entry {
	return slices.DeleteFunc(slices.Clone(s.Entries), func(e *model.Entry) bool {
		v := model.RootVar(e.Pkg.Info, e.Value)
		if v == nil {
			return true
		}
		repeated := slices.ContainsFunc(e.Stack, func(n ast.Node) bool { return isLoop(n) && v.Pos() < n.Pos() })
		again := slices.ContainsFunc(s.Entries, func(other *model.Entry) bool { return other != e && model.RootVar(other.Pkg.Info, other.Value) == v })
		return v.Kind() == types.LocalVar && !repeated && !again
	})
}

// checkSharedBase refuses a base that several runs may have in common, if its
// fields would no longer carry values from one to the next.
func (p *planner) checkSharedBase(s *Suite) *Reason {
	base := p.givenBase(s)
	if base == nil {
		return nil
	}
	var events []*model.Event
	for _, other := range s.family.Suites {
		events = append(events, p.events(other)...)
	}
	return firstReason(flows(events), func(f *flow) *Reason {
		if owner := s.family.owner(f.field); owner != nil && !owner.IsBase || !f.carried() && !s.family.shares(f.field) {
			return nil
		}
		return because(base.Pos(), "this base may be run more than once, and %s carries over from one run to the next; give each suite a new one", f.field.Name())
	})
}

// givenBase returns a pointer, kept in a variable, that a literal of s embeds.
func (p *planner) givenBase(s *Suite) ast.Expr {
	for _, m := range p.Mentions(s.Suite) {
		if lit, ok := m.Expr.(*ast.CompositeLit); ok {
			for _, e := range p.passedOn(m.Pkg.Info, lit) {
				if t := m.Pkg.Info.TypeOf(e); model.IsReference(t) && p.SuiteOf(t) != nil && model.RootVar(m.Pkg.Info, e) != nil {
					return e
				}
			}
		}
	}
	return nil
}

func isLoop(node ast.Node) bool {
	switch node.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}
