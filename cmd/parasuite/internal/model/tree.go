package model

import (
	"go/ast"
	"go/types"
	"iter"
	"slices"
)

// Contains reports whether the text of inner lies within that of outer.
func Contains(outer, inner ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// All yields the nodes of type N in the tree at root.
func All[N ast.Node](root ast.Node) iter.Seq[N] {
	return func(yield func(N) bool) {
		for node := range ast.Preorder(root) {
			if n, ok := node.(N); ok && !yield(n) {
				return
			}
		}
	}
}

// Has reports whether match accepts a node of type N in the tree at root.
func Has[N ast.Node](root ast.Node, match func(N) bool) bool {
	for n := range All[N](root) {
		if match(n) {
			return true
		}
	}
	return false
}

// HasName reports whether the tree at root has one of the identifiers.
func HasName(root ast.Node, names ...string) bool {
	return Has(root, func(id *ast.Ident) bool { return slices.Contains(names, id.Name) })
}

// First returns the first node of type N in the tree at root, or nil.
func First[N ast.Node](root ast.Node) (none N) {
	for n := range All[N](root) {
		return n
	}
	return none
}

// Receiver returns x if node is a call x.M(…), or else nil.
func Receiver(node ast.Node) ast.Expr {
	if call, ok := node.(*ast.CallExpr); ok {
		if sel, ok := call.Fun.(*ast.SelectorExpr); ok {
			return sel.X
		}
	}
	return nil
}

// RootVar returns the variable x in an expression such as x, &x.f or *x.f[i].
func RootVar(info *types.Info, e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, _ := info.ObjectOf(e).(*types.Var)
		return v
	case *ast.SelectorExpr:
		if info.Selections[e] == nil {
			return RootVar(info, e.Sel)
		}
		return RootVar(info, e.X)
	case *ast.IndexExpr:
		return RootVar(info, e.X)
	case *ast.StarExpr:
		return RootVar(info, e.X)
	case *ast.UnaryExpr:
		return RootVar(info, e.X)
	}
	return nil
}

// AssignedBy returns the targets of node, if it is an assignment, ++ or --.
func AssignedBy(node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return node.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{node.X}
	}
	return nil
}

// Body returns the body of fn, which is a function's declaration or literal.
func Body(fn ast.Node) *ast.BlockStmt {
	if lit, ok := fn.(*ast.FuncLit); ok {
		return lit.Body
	}
	return fn.(*ast.FuncDecl).Body
}
