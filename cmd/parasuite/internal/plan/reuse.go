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
	reused := reusedValue(s)
	if reused == nil || firstReason(s.Entries, func(e *model.Entry) *Reason { return p.planEntry(&Suite{}, e, "") }) == nil {
		return nil
	}
	return because(reused.Pos(), "this value may be run again before its first run is torn down; pass a new value each time")
}

// reusedValue returns the argument of a call of Run that may have been run
// before, or nil.
func reusedValue(s *Suite) ast.Expr {
	passed := map[*types.Var]bool{}
	for _, e := range s.Entries {
		v := model.RootVar(e.Pkg.Info, e.Value)
		if v == nil {
			continue
		}
		if passed[v] || v.Kind() != types.LocalVar || slices.ContainsFunc(e.Stack, func(n ast.Node) bool { return isLoop(n) && v.Pos() < n.Pos() }) {
			return e.Value
		}
		passed[v] = true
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
