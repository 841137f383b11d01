package facts

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// RelatedFlow returns the variables that events use, and all that the functions
// of scopes make from those, make those from, or make together with them.
func (x *Facts) RelatedFlow(events []*model.Event, scopes []*model.Scope) *Flow {
	flow := x.newFlow(func(t types.Type) bool { return !IsError(t) }, func(*types.Func) bool { return false })
	flow.wide = true
	for _, e := range events {
		flow.add(e.Var, true)
		for _, v := range x.PackageVars(e) {
			flow.add(v, true)
		}
	}
	return flow.through(scopes...)
}

// PackageVars returns the package variables that are used by the function which
// e calls, if the trace has not followed that call.
func (x *Facts) PackageVars(e *model.Event) []*types.Var {
	src := x.prog.Func(e.Callee)
	if src == nil || e.Op != model.Call {
		return nil
	}
	if _, known := x.packageVars[src]; !known {
		x.packageVars[src] = x.packageVarsOf(e.Callee)
	}
	return x.packageVars[src]
}

// packageVarsOf follows every function that is named, and every implementation of an interface's method.
func (x *Facts) packageVarsOf(start *types.Func) (vars []*types.Var) {
	seen := map[token.Pos]bool{}
	var visit func(types.Object)
	visit = func(obj types.Object) {
		if obj == nil || seen[obj.Pos()] || model.LibraryOf(obj) != "" {
			return
		}
		seen[obj.Pos()] = true
		if v, ok := obj.(*types.Var); ok && isGlobal(v) {
			vars = append(vars, x.prog.Var(v))
		} else if fn, ok := obj.(*types.Func); ok && x.prog.Func(fn) != nil {
			src := x.prog.Func(fn)
			for id := range model.All[*ast.Ident](src.Decl.Body) {
				visit(src.Pkg.Info.Uses[id])
			}
		} else if ok && types.IsInterface(RecvOf(fn)) {
			for _, method := range x.prog.Implementations(fn) {
				visit(method)
			}
		}
	}
	visit(start)
	return vars
}

// FirstWait returns the first node in the function of scope that may wait for
// something of f, or nil.
func (f *Flow) FirstWait(scope *model.Scope) ast.Node {
	for node := range ast.Preorder(scope.Func) {
		if f.Carries(scope.Pkg.Info, awaited(scope.Pkg.Info, node)) {
			return node
		}
	}
	return nil
}

// awaited returns the expression that node may wait on, or nil.
func awaited(info *types.Info, node ast.Node) ast.Expr {
	switch node := node.(type) {
	case *ast.UnaryExpr:
		if node.Op == token.ARROW {
			return node.X
		}
	case *ast.SendStmt:
		return node.Chan
	case *ast.RangeStmt:
		if _, isChan := info.TypeOf(node.X).Underlying().(*types.Chan); isChan {
			return node.X
		}
	case *ast.CallExpr:
		if fn := model.Callee(info, node); fn != nil && MayWait(fn.Name()) {
			return node
		}
	}
	return nil
}
