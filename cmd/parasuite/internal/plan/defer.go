package plan

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
)

// A Defer is a defer statement that must wait for a suite's parallel tests.
type Defer struct {
	Stmt *ast.DeferStmt
	T    *types.Var // the test on which it becomes a cleanup
	Func ast.Node   // the function that it is in
}

// addDefers turns the defer statements of fn into cleanups of test.
func (t *tail) addDefers(fn function, test *types.Var) *Reason {
	return firstReason(t.codebase.facts.Deferrals(fn.pkg, fn.node), func(d facts.Deferral) *Reason {
		t.defers = appendNew(t.defers, Defer{d.Stmt, test, fn.node})
		if why := whyNoCleanup(d, fn.pkg.Info); why != "" {
			return because(d.Stmt.Pos(), "this defer must wait for %s, but %s", t.work, why)
		}
		return t.codebase.checkEditable(d.Stmt.Pos())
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
