package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// escapes says whether a suite's instance, or a copy of it, gets out of sight.
type escapes struct{ *codebase }

// checkEscapes requires every use of the instance to be in sight.
func (p escapes) checkEscapes(s *Suite) *Reason {
	return firstReason(p.events(s), func(e *model.Event) *Reason {
		switch {
		case e.Op == model.Overflow:
			return because(e.Node.Pos(), "it cannot be checked: %s", model.OverflowText)
		case e.Op == model.Escape && !p.isHarmless(e) && !isDouble(p.events(s), e):
			return because(e.Node.Pos(), "the suite's instance cannot be followed from here, and each test will have its own; pass s.T() or the fields that are needed")
		case isWrite(e) && e.On == model.OnField && e.Op != model.Borrow && onCopy(e):
			return because(e.Node.Pos(), "this writes to a copy of the suite; make the receiver a pointer")
		}
		return nil
	})
}

// checkNoCopyReads requires that no value receiver reads field, which is to be shared.
// Its copy would no longer keep the value that the field had at the call.
func (p escapes) checkNoCopyReads(s *Suite, field *types.Var) *Reason {
	return firstReason(p.events(s), func(e *model.Event) *Reason {
		if isAccess(e) && e.Var == field && !isOutside(e) && onCopy(e) {
			return because(e.Node.Pos(), "a method reads it through a value receiver, which should be a pointer")
		}
		return nil
	})
}

// isHarmless reports whether an escape only takes a new value towards Run.
func (p escapes) isHarmless(e *model.Event) bool {
	if !isOutside(e) || e.Callee != nil || e.Scope.Func == nil {
		return isOutside(e) && model.LibraryOf(e.Callee) != "" && !types.IsInterface(e.Scope.Pkg.Info.TypeOf(e.Node.(ast.Expr)))
	}
	for node := range ast.Preorder(e.Scope.Func) {
		if slices.Contains(passedOn(p.Program, e.Scope.Pkg.Info, node), e.Node.(ast.Expr)) {
			return true
		}
	}
	return false
}

// passedOn returns what node returns, declares, ranges over, or puts into a suite.
func passedOn(prog *model.Program, info *types.Info, node ast.Node) (list []ast.Expr) {
	switch node := node.(type) {
	case *ast.ReturnStmt:
		return node.Results
	case *ast.RangeStmt:
		if lit, ok := node.X.(*ast.CompositeLit); ok && node.Value != nil && prog.SuiteOf(info.TypeOf(node.Value)) != nil {
			return lit.Elts
		}
	case *ast.Ident:
		if info.Defs[node] != nil {
			return []ast.Expr{node}
		}
	case *ast.CompositeLit:
		for field, elt := range model.Elements(info, node) {
			if field.Embedded() && prog.SuiteOf(info.TypeOf(node)) != nil {
				list = append(list, model.ValueOf(elt))
			}
		}
	}
	return list
}

func onCopy(e *model.Event) bool {
	expr, ok := e.Node.(ast.Expr)
	if !ok {
		return false
	}
	v := model.RootVar(e.Scope.Pkg.Info, expr)
	return v != nil && v.Kind() != types.LocalVar && !model.IsReference(v.Type())
}
