package plan

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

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
			if last != nil && p.effects.cleansUp(fn.pkg.Info, node) {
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
		e, _ := node.(ast.Expr)
		id, _ := node.(*ast.Ident)
		_, isTuple := fn.pkg.Info.TypeOf(e).(*types.Tuple)
		if fn.pkg.Info.Uses[id] == types.Universe.Lookup("recover") || isTuple && slices.Contains(stmt.Call.Args, e) ||
			e != nil && model.IsNamed(fn.pkg.Info.TypeOf(e), "context", "Context") && usesTestContext(fn) {
			return because(stmt.Pos(), "this defer must wait for %s, but would not do the same as a cleanup; rewrite it with t.Cleanup", work)
		}
	}
	return p.checkEditable(stmt.Pos())
}

func usesTestContext(fn function) bool {
	for node := range ast.Preorder(fn.node) {
		if id, ok := node.(*ast.Ident); ok && id.Name == "Context" && model.PathOf(fn.pkg.Info.Uses[id]) == "testing" {
			return true
		}
	}
	return false
}
