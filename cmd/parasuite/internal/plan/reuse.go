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

func isLoop(node ast.Node) bool {
	switch node.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}
