package plan

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A Defer is a defer statement that must wait for a suite's teardown.
type Defer struct {
	Stmt *ast.DeferStmt
	T    *types.Var // the test on which it becomes a cleanup
	Func ast.Node   // the function that it is in
}

// planDefers turns the defer statements of fn into cleanups of t.
func (p *planner) planDefers(s *Suite, fn function, t *types.Var, work string) (reason *Reason) {
	var last *ast.DeferStmt
	ast.Inspect(fn.node, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.DeferStmt:
			last, s.Defers = node, appendNew(s.Defers, Defer{node, t, fn.node})
			reason = cmp.Or(reason, p.checkDefer(fn, node, work))
			return false
		case *ast.CallExpr:
			if last != nil && p.facts.Reaches(model.Callee(fn.pkg.Info, node), facts.RegistersCleanup) {
				reason = cmp.Or(reason, because(last.Pos(), "this defer must wait for %s, but as a cleanup it would swap places with a later one; make it a t.Cleanup, in the order that you need", work))
			}
		case *ast.FuncLit:
			return node == fn.node
		}
		return true
	})
	return reason
}

func (p *planner) checkDefer(fn function, stmt *ast.DeferStmt, work string) *Reason {
	for node := range ast.Preorder(stmt) {
		if e, ok := node.(ast.Expr); ok && p.differsInCleanup(fn, stmt, e) {
			return because(stmt.Pos(), "this defer must wait for %s, but would not do the same as a cleanup; rewrite it with t.Cleanup", work)
		}
	}
	return p.checkEditable(stmt.Pos())
}

// differsInCleanup reports whether e, a part of stmt, needs to be in a defer.
func (p *planner) differsInCleanup(fn function, stmt *ast.DeferStmt, e ast.Expr) bool {
	info := fn.pkg.Info
	if id, ok := e.(*ast.Ident); ok && info.Uses[id] == types.Universe.Lookup("recover") {
		return true
	}
	if call, ok := e.(*ast.CallExpr); ok && p.facts.Reaches(model.Callee(info, call), startsTest) {
		return true
	}
	return isTuple(info.TypeOf(e)) && slices.Contains(stmt.Call.Args, e) || e == stmt.Call && p.needsContext(fn, stmt.Call)
}

func startsTest(fn *types.Func) bool {
	return facts.IsFunc(fn, "testing", "Run") || model.LibraryOf(fn) != "" && fn.Name() == "Run"
}
