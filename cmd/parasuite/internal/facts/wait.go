package facts

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// SignalFlow returns all through which events could wake another goroutine: the
// variables that they use, and what the functions of scopes join with those.
func (x *Facts) SignalFlow(events []*model.Event, scopes []*model.Scope) *Flow {
	flow := x.newFlow(maySignal, func(*types.Func) bool { return false })
	flow.wide = true
	for _, e := range events {
		flow.add(e.Var, true)
		for v := range x.PackageUses(e) {
			flow.add(x.prog.Var(v), true)
		}
	}
	return flow.through(scopes...)
}

func maySignal(t types.Type) bool {
	_, isBasic := t.Underlying().(*types.Basic)
	return !isBasic && !IsError(t)
}

// blocks is the channels, and the functions of package sync that wait for a signal.
var blocks = &Goal{func(_ *Facts, obj types.Object) bool {
	_, isChan := obj.Type().Underlying().(*types.Chan)
	return isChan || model.PathOf(obj) == "sync" && obj.Name() == "Wait"
}}

// FirstWait returns the first node in the function of scope that may wait for
// something of flow, or nil. With deep, a call counts if its callee may wait.
func (x *Facts) FirstWait(flow *Flow, scope *model.Scope, deep bool) ast.Node {
	for node := range ast.Preorder(scope.Func) {
		if flow.Carries(scope.Pkg.Info, x.awaited(scope.Pkg.Info, node, deep)) {
			return node
		}
	}
	return nil
}

// awaited returns the expression that node may wait on, or nil.
func (x *Facts) awaited(info *types.Info, node ast.Node, deep bool) ast.Expr {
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
		if fn := model.Callee(info, node); fn != nil && (MayWait(fn.Name()) || deep && x.Reaches(fn, blocks)) {
			return node
		}
	}
	return nil
}
