package model

import (
	"go/ast"
	"go/types"
	"iter"
	"slices"
)

// Target returns the type of the parameter, variable, result or element that
// the expression is given to, or nil if there is none. For a generic function
// it is the type as declared.
func (m Mention) Target() types.Type {
	info := m.Pkg.Info
	switch parent := m.Parent().(type) {
	case *ast.ParenExpr:
		return m.Up().Target()
	case *ast.CallExpr:
		return paramType(info, parent, slices.Index(parent.Args, m.Expr))
	case *ast.AssignStmt:
		return typeAt(info, parent.Lhs, slices.Index(parent.Rhs, m.Expr))
	case *ast.ValueSpec:
		return typeAt(info, parent.Names, slices.Index(parent.Values, m.Expr))
	case *ast.ReturnStmt:
		return m.results().At(slices.Index(parent.Results, m.Expr)).Type()
	case *ast.SendStmt:
		return elemType(info.TypeOf(parent.Chan))
	case *ast.CompositeLit:
		return elementType(info, parent, m.Expr)
	case *ast.KeyValueExpr:
		return m.Up().Target()
	}
	return nil
}

func typeAt[E ast.Expr](info *types.Info, list []E, i int) types.Type {
	if i < 0 {
		return nil
	}
	return info.TypeOf(list[i])
}

func paramType(info *types.Info, call *ast.CallExpr, i int) types.Type {
	sig, _ := info.TypeOf(call.Fun).Underlying().(*types.Signature)
	if fn := Callee(info, call); fn != nil && fn.Signature().TypeParams().Len() > 0 {
		sig = fn.Signature()
	}
	switch {
	case i >= 0 && info.Types[call.Fun].IsType():
		return info.TypeOf(call.Fun)
	case i < 0 || sig == nil:
		return nil
	case sig.Variadic() && i >= sig.Params().Len()-1 && !call.Ellipsis.IsValid():
		return elemType(sig.Params().At(sig.Params().Len() - 1).Type())
	}
	return sig.Params().At(i).Type()
}

// results returns the results of the innermost function around the expression.
func (m Mention) results() *types.Tuple {
	for _, node := range slices.Backward(m.Stack) {
		switch node := node.(type) {
		case *ast.FuncLit:
			return m.Pkg.Info.TypeOf(node).(*types.Signature).Results()
		case *ast.FuncDecl:
			return m.Pkg.Info.TypeOf(node.Name).(*types.Signature).Results()
		}
	}
	return nil
}

func elementType(info *types.Info, lit *ast.CompositeLit, elt ast.Expr) types.Type {
	i, fields := slices.Index(lit.Elts, elt), Fields(info.TypeOf(lit))
	switch kv, keyed := elt.(*ast.KeyValueExpr); {
	case i < 0:
		return nil
	case len(fields) == 0:
		return elemType(deref(info.TypeOf(lit)))
	case keyed:
		return info.TypeOf(kv.Key)
	}
	return fields[i].Type()
}

// Elements yields each field of a struct literal that is given a value, with its
// element: the value, or a key and the value.
func Elements(info *types.Info, lit *ast.CompositeLit) iter.Seq2[*types.Var, ast.Expr] {
	return func(yield func(*types.Var, ast.Expr) bool) {
		fields := Fields(info.TypeOf(lit))
		for i, elt := range lit.Elts[:min(len(lit.Elts), len(fields))] {
			field := fields[i]
			if kv, keyed := elt.(*ast.KeyValueExpr); keyed {
				field = info.Uses[kv.Key.(*ast.Ident)].(*types.Var)
			}
			if !yield(field, elt) {
				return
			}
		}
	}
}

// ValueOf returns an element of a composite literal without its key.
func ValueOf(elt ast.Expr) ast.Expr {
	if kv, keyed := elt.(*ast.KeyValueExpr); keyed {
		return kv.Value
	}
	return elt
}

func elemType(t types.Type) types.Type {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return nil
}
