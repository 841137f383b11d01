package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// useBasic makes the family embed Basic, by value. The field Suite takes that
// name, and Assertions is no longer a pointer.
func (r *rewriter) useBasic(f *plan.Family) {
	for _, s := range f.Suites {
		r.embedBasic(s)
		for _, m := range r.Mentions(s.Suite) {
			r.selectBasic(m)
		}
	}
	for _, m := range f.Cores {
		r.selectBasic(m)
	}
	for _, helper := range f.Helpers {
		for _, ref := range r.cores(helper.Type) {
			r.claim(ref, "Basic")
		}
	}
}

func (r *rewriter) embedBasic(s *plan.Suite) {
	if file := r.at(s.Spec); file.basic == "" && s.Spec.TypeParams == nil && s.Obj.Parent() == s.Obj.Pkg().Scope() {
		file.basic = s.Name()
	}
	for _, e := range r.embeddedCores(s) {
		r.replaceCore(e, "Basic")
	}
	for _, e := range r.givenCores(s) {
		r.replaceCore(e, "Basic{}")
	}
}

// replaceCore replaces all of e, a type or an element that names testify's
// Suite. A keyed element is dropped, since a zero Basic needs none.
func (r *rewriter) replaceCore(e ast.Expr, text string) {
	for _, ref := range r.cores(e) {
		if _, keyed := e.(*ast.KeyValueExpr); keyed {
			r.at(e).claimed[ref.name] = true
			r.at(e).removeLine(e.Pos(), e.End())
		} else {
			r.claim(reference{e, ref.name}, text)
		}
	}
}

// selectBasic adapts the selection from m, if that is of Suite or its Assertions.
func (r *rewriter) selectBasic(m model.Mention) {
	sel := m.Selection()
	if sel == nil || sel.Kind() != types.FieldVal || !sel.Obj().(*types.Var).Embedded() {
		return
	}
	file, name := r.at(m.Expr), m.Parent().(*ast.SelectorExpr).Sel
	if isCore(sel.Type()) {
		file.replace(name.Pos(), name.End(), "Basic")
	} else if model.LibraryOf(sel.Obj()) != model.Testify {
		return
	}
	if model.IsReference(sel.Type()) {
		file.keepPointer(m.Up())
	}
}

// keepPointer adapts a use of m, a field that was a pointer and is now a value.
func (f *File) keepPointer(m model.Mention) {
	switch parent := m.Parent().(type) {
	case *ast.SelectorExpr:
		return
	case *ast.StarExpr:
		f.replace(parent.Pos(), parent.X.Pos(), "")
		return
	case *ast.AssignStmt:
		if i := slices.Index(parent.Lhs, m.Expr); i >= 0 && i < len(parent.Rhs) && parent.Tok == token.ASSIGN {
			f.insert(parent.Rhs[i].Pos(), "*")
			return
		}
	}
	f.insert(m.Expr.Pos(), "&")
}
