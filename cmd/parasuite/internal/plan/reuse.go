package plan

import (
	"go/ast"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkReuse refuses a value that may be run again on the same test, when its
// first run has not been torn down.
func (p *planner) checkReuse(s *Suite) *Reason {
	return firstReason(p.reusedEntries(s), func(e *model.Entry) *Reason {
		if p.planEntry(&Suite{}, e, "") == nil {
			return nil
		}
		return because(e.Value.Pos(), "this value may be run again before its first run is torn down; pass a new value each time")
	})
}

// reusedEntries returns the calls of Run whose value may be run more than once.
func (p *planner) reusedEntries(s *Suite) []*model.Entry {
	var values []model.Mention
	for _, e := range s.Entries {
		values = append(values, model.Mention{Expr: e.Value, Pkg: e.Pkg})
	}
	reused := map[ast.Expr]bool{}
	for _, m := range p.facts.Reused(values) {
		reused[m.Expr] = true
	}
	return slices.DeleteFunc(slices.Clone(s.Entries), func(e *model.Entry) bool { return !reused[e.Value] })
}
