package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// cleanupAt returns text such as "s.Cleanup" that can be called at c, on the
// last parameter of its function that has the method or else on the receiver.
// It returns "" if there is none.
func (p *pass) cleanupAt(c inspector.Cursor) string {
	sig := p.signature(function(c).Node())
	for _, v := range slices.Backward(slices.AppendSeq([]*types.Var{sig.Recv()}, sig.Params().Variables())) {
		if v != nil && p.lookup(v.Name(), c.Node().Pos()) == v && p.hasLibraryMethod(v.Type(), "Cleanup") {
			return v.Name() + ".Cleanup"
		}
	}
	return ""
}

// useCleanup turns the defer statement at c into a call of cleanup, unless that
// could change the values that it sees or the results that it sets, or make it
// fail or hang.
func (p *pass) useCleanup(c inspector.Cursor, cleanup string) fix {
	stmt, fn := c.Node().(*ast.DeferStmt), function(c)
	head := analysis.TextEdit{Pos: stmt.Pos(), End: stmt.Call.Pos(), NewText: []byte(cleanup + "(")}
	tail := analysis.TextEdit{Pos: stmt.End(), End: stmt.End(), NewText: []byte(" })")}
	switch results := p.signature(fn.Node()).Results(); {
	case results.Len() > 0 && results.At(0).Name() != "", p.reaches(stmt, needsLiveTest), p.mayBeAwaited(c):
		return nil
	case types.AssignableTo(p.TypesInfo.TypeOf(stmt.Call.Fun), types.NewSignatureType(nil, nil, nil, nil, nil, false)):
		tail.Pos, tail.NewText = stmt.Call.Lparen, []byte(")")
	case p.mayChange(stmt.Call.Fun) || slices.ContainsFunc(stmt.Call.Args, p.mayChange):
		return nil
	default:
		head.NewText = append(head.NewText, "func() { "...)
	}
	return newFix("Use "+cleanup, head, tail)
}

// needsLiveTest reports whether obj is a context, which may be cancelled by the
// time of a cleanup, or a function that is refused or of no use there.
func needsLiveTest(obj types.Object) bool {
	_, isVar := obj.(*types.Var)
	return isVar && isContext(obj.Type()) || isLibraryFunc(obj, "Context", "Run", "Subtest", "Go", "Acquire", "Parallel")
}

// mayBeAwaited reports whether something may depend on the defer statement at c
// having run: a receiver of what it sends or cancels, or a cleanup or a
// goroutine that is registered later, and so would now end first.
func (p *pass) mayBeAwaited(c inspector.Cursor) bool {
	stmt, fn := c.Node().(*ast.DeferStmt), function(c).Node()
	cancels := model.Has(stmt, func(id *ast.Ident) bool { return types.TypeString(p.TypesInfo.TypeOf(id), nil) == "context.CancelFunc" })
	if model.First[*ast.SendStmt](stmt) != nil || cancels && model.HasName(fn, "Done") {
		return true
	}
	return p.reachesAfter(c, func(obj types.Object) bool { return isLibraryFunc(obj, "Cleanup", "Go") })
}

// mayChange reports whether e could have another value by the time of a cleanup.
func (p *pass) mayChange(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return p.mayChange(e.X) || p.mayChange(e.Sel)
	case *ast.Ident:
		v := p.variable(e)
		return v != nil && (hasParts(v.Type()) || p.isSharedLoopVar(v, e) || p.isAssignedOutsideHooks(v, e))
	}
	return p.TypesInfo.Types[e].Value == nil
}

func hasParts(t types.Type) bool {
	_, isBasic := t.Underlying().(*types.Basic)
	return !isBasic && !model.IsReference(t)
}

func (p *pass) isSharedLoopVar(v *types.Var, use ast.Node) bool {
	for loop := range p.cursor(use).Enclosing((*ast.RangeStmt)(nil)) {
		if p.scope(loop.Node().Pos()) == v.Parent() {
			return p.sharesLoopVars(use)
		}
	}
	return false
}

// isAssignedOutsideHooks leaves out the hooks around use, which run before it
// or after its cleanups.
func (p *pass) isAssignedOutsideHooks(v *types.Var, use ast.Node) bool {
	for c := range p.root.Preorder((*ast.FuncDecl)(nil)) {
		hook := model.HookNamed(c.Node().(*ast.FuncDecl).Name.Name)
		isHook := v.IsField() && hook.Params == "()"
		if (!isHook || model.Contains(c.Node(), use)) && p.isAssigned(v, c) {
			return true
		}
	}
	return false
}
