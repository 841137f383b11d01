package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// embedByPointer turns the shared structs that s embeds into pointers, and sets
// them wherever a value of s is made.
func (r *rewriter) embedByPointer(f *plan.Family, s *plan.Suite) {
	var elements []string
	var makers []ast.Expr // the same for each field
	for _, field := range f.Shared {
		if field.Owner == s && len(field.Makers) > 0 {
			elements, makers = append(elements, fmt.Sprintf("%s: new(%s)", field.Var.Name(), r.pointTo(field))), field.Makers
		}
	}
	for _, maker := range makers {
		switch file := r.at(maker); maker := maker.(type) {
		case *ast.CompositeLit:
			file.insert(maker.Lbrace+1, strings.Join(elements, ", ")+comma(maker.Elts))
		case *ast.CallExpr:
			file.replace(maker.Pos(), maker.End(), "&"+file.text(maker.Args[0])+braced(elements))
		}
	}
}

// pointTo adapts the declaration of field and the uses that name it, and returns
// the type that it had.
func (r *rewriter) pointTo(field plan.Field) string {
	list := field.Owner.Spec.Type.(*ast.StructType).Fields.List
	decl := list[slices.IndexFunc(list, func(f *ast.Field) bool { return f.Pos() <= field.Var.Pos() && field.Var.Pos() < f.End() })]
	r.at(decl).insert(decl.Pos(), "*")
	for _, m := range r.Mentions(field.Owner.Suite) {
		if r.Selects(m, field.Var) && len(m.Selection().Index()) == 1 {
			r.at(m.Expr).dereference(m.Up(), field.Var.Type())
		}
	}
	return r.at(decl).text(decl.Type)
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
