package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// perTest turns a field of s into a pointer that each test makes.
func (r *rewriter) perTest(s *plan.Suite, field plan.PerTestField) {
	declared := r.at(field.Decl)
	declared.insert(field.Decl.Type.Pos(), "*")
	made := "new(" + declared.text(field.Decl.Type) + ")"
	for _, method := range field.MadeIn {
		if zero := field.Zeroed; zero != nil {
			r.at(method).replace(zero.Rhs[0].Pos(), zero.Rhs[0].End(), made)
		} else {
			r.at(method).prepend(method.Body, fmt.Sprintf("%s.%s = %s", method.Recv.List[0].Names[0], field.Var.Name(), made))
		}
	}
	for _, m := range r.Mentions(s.Suite) {
		if r.Selects(m, field.Var) && (field.Zeroed == nil || m.Parent() != field.Zeroed.Lhs[0]) {
			r.at(m.Expr).dereference(m.Up(), field.Var.Type())
		}
	}
}

// dereference keeps the meaning of m, which had type t and now points to a t.
func (f *File) dereference(m model.Mention, t types.Type) {
	_, isPointer := t.Underlying().(*types.Pointer)
	if _, selects := m.Parent().(*ast.SelectorExpr); selects && !isPointer && !types.IsInterface(t) {
		return // Go dereferences it.
	}
	if address, ok := m.Parent().(*ast.UnaryExpr); ok && address.Op == token.AND {
		f.replace(address.Pos(), m.Expr.Pos(), "")
	} else if needsParentheses(m) {
		f.insert(m.Expr.Pos(), "(*")
		f.insert(m.Expr.End(), ")")
	} else {
		f.insert(m.Expr.Pos(), "*")
	}
}

// needsParentheses reports whether something follows m that binds more tightly
// than *, or m follows a slash, with which a * would begin a comment.
func needsParentheses(m model.Mention) bool {
	switch parent := m.Parent().(type) {
	case *ast.SelectorExpr, *ast.IndexExpr, *ast.SliceExpr, *ast.TypeAssertExpr, *ast.CallExpr:
		return parent.Pos() == m.Expr.Pos()
	case *ast.BinaryExpr:
		return parent.Op == token.QUO
	}
	return false
}
