package plan

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
)

// A Defer is a defer statement that must wait for a suite's teardown.
type Defer struct {
	Stmt *ast.DeferStmt
	T    *types.Var // the test on which it becomes a cleanup
	Func ast.Node   // the function that it is in
}

// planDefers turns the defer statements of fn into cleanups of t.
func (p *planner) planDefers(s *Suite, fn function, t *types.Var, work string) *Reason {
	return firstReason(p.facts.Deferrals(fn.pkg, fn.node), func(d facts.Deferral) *Reason {
		s.Defers = appendNew(s.Defers, Defer{d.Stmt, t, fn.node})
		switch pos, args := d.Stmt.Pos(), d.Stmt.Call.Args; {
		case d.Recovers(), d.NeedsLiveTest(), len(args) == 1 && isTuple(fn.pkg.Info.TypeOf(args[0])):
			return because(pos, "this defer must wait for %s, but would not do the same as a cleanup; rewrite it with t.Cleanup", work)
		case d.PrecedesCleanup():
			return because(pos, "this defer must wait for %s, but as a cleanup it would swap places with a later one; make it a t.Cleanup, in the order that you need", work)
		default:
			return p.checkEditable(pos)
		}
	})
}
