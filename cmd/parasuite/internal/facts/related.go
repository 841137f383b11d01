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
	b := x.Body(e.Callee)
	if b == nil || e.Op != model.Call {
		return nil
	}
	if _, known := x.packageVars[b]; !known {
		x.packageVars[b] = nil
		for _, h := range x.Reach([]*Body{b}).Uses() {
			if h.IsPackageVar() {
				x.packageVars[b] = append(x.packageVars[b], x.prog.Var(h.variable))
			}
		}
	}
	return x.packageVars[b]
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
