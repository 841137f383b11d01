package plan

import (
	"go/ast"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// planReuse looks for a value that may be run again on the same test. Its first
// run must be torn down by then, which TearDownFirst sees to unless a test pauses.
func (p teardowns) planReuse(s *Suite) *Reason {
	return firstReason(reusedEntries(p.codebase, s), func(e *model.Entry) *Reason {
		if _, goesOn := p.defersAfter(e, ""); goesOn == nil {
			return nil
		}
		if s.TearDownFirst = true; !hasPausingChild(p.facts, p.events(s)[0].Test) {
			return nil
		}
		return because(e.Value.Pos(), "this value may be run again while its parallel tests are paused; pass a new value each time")
	})
}

// reusedEntries returns the calls of Run whose value may be run more than once.
func reusedEntries(p *codebase, s *Suite) []*model.Entry {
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
