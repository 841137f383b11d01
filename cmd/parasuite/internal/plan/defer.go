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
		if why := whyNoCleanup(d, fn.pkg.Info); why != "" {
			return because(d.Stmt.Pos(), "this defer must wait for %s, but %s", work, why)
		}
		return p.checkEditable(d.Stmt.Pos())
	})
}

// whyNoCleanup says why d cannot become a cleanup and what to do, or returns "".
func whyNoCleanup(d facts.Deferral, info *types.Info) string {
	switch args := d.Stmt.Call.Args; {
	case d.Recovers():
		return "may recover from a panic, which a cleanup cannot; give the suite a t.Run of its own"
	case d.NeedsLiveTest():
		return "runs a subtest or uses the test's context, which a cleanup cannot; give the suite a t.Run of its own"
	case len(args) == 1 && isTuple(info.TypeOf(args[0])):
		return "takes several results for its arguments, which a cleanup would have to save; assign them to variables first"
	case d.PrecedesCleanup():
		return "as a cleanup it would swap places with a later one; make it a t.Cleanup, in the order that you need"
	}
	return ""
}
