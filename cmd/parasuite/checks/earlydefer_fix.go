package checks

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// cleanupAt returns text such as "s.Cleanup" that can be called at pos, on the
// last parameter of fn that has the method or else on the receiver.
// It returns "" if there is none.
func (p *pass) cleanupAt(fn ast.Node, pos token.Pos) string {
	sig := p.signature(fn)
	for _, v := range slices.Backward(slices.AppendSeq([]*types.Var{sig.Recv()}, sig.Params().Variables())) {
		if v != nil && p.lookup(v.Name(), pos) == v && p.hasLibraryMethod(v.Type(), "Cleanup") {
			return v.Name() + ".Cleanup"
		}
	}
	return ""
}

// isSameAsCleanup reports whether d, as a cleanup, could neither lose a result of
// fn, nor fail, nor keep something waiting, nor change places with another cleanup.
func (p *pass) isSameAsCleanup(d facts.Deferral, fn ast.Node) bool {
	results := p.signature(fn).Results()
	hasNamedResult := results.Len() > 0 && results.At(0).Name() != ""
	return !hasNamedResult && !d.NeedsLiveTest() && !d.UsesContext() && !d.Signals() && !d.PrecedesCleanup()
}

// useCleanup turns stmt into a call of cleanup, unless that could change the
// values that it sees.
func (p *pass) useCleanup(stmt *ast.DeferStmt, cleanup string) fix {
	head := analysis.TextEdit{Pos: stmt.Pos(), End: stmt.Call.Pos(), NewText: []byte(cleanup + "(")}
	tail := analysis.TextEdit{Pos: stmt.End(), End: stmt.End(), NewText: []byte(" })")}
	switch {
	case types.AssignableTo(p.TypesInfo.TypeOf(stmt.Call.Fun), types.NewSignatureType(nil, nil, nil, nil, nil, false)):
		tail.Pos, tail.NewText = stmt.Call.Lparen, []byte(")")
	case p.mayChange(stmt.Call.Fun) || slices.ContainsFunc(stmt.Call.Args, p.mayChange):
		return nil
	default:
		head.NewText = append(head.NewText, "func() { "...)
	}
	return newFix("Use "+cleanup, head, tail)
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
	return slices.ContainsFunc(p.facts.Assignments(p.pkg, v), func(a facts.Assignment) bool {
		decl, ok := a.Decl.(*ast.FuncDecl)
		return ok && !a.Initial && (!v.IsField() || model.HookNamed(decl.Name.Name).Params != "()" || model.Contains(decl, use))
	})
}
