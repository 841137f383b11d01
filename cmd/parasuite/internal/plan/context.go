package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkContexts finds teardown that uses something made with the context of
// the level's T, which would be cancelled by then.
func (p *planner) checkContexts(l *level) *Reason {
	contexts := p.facts.NewFlow(mayHoldContext, p.keepsContext)
	for _, e := range l.body {
		if p.callsT(e, "Context") {
			contexts.Nodes[e.Node] = true
		}
	}
	contexts.Through(l.scopes...)
	if e := contexts.FirstUse(l.teardown); e != nil {
		return because(e.Node.Pos(), "%s may come from T().Context(), which would be cancelled by the time of %s; use context.Background() for it",
			e.Var.Name(), e.Scope.Body().Name)
	}
	return nil
}

// needsContext reports whether a call in fn uses something made with the
// context of a T.
func (p *planner) needsContext(fn function, call *ast.CallExpr) bool {
	contexts := p.facts.NewFlow(mayHoldContext, p.keepsContext)
	for node := range ast.Preorder(fn.node) {
		if call, ok := node.(*ast.CallExpr); ok && facts.IsFunc(model.Callee(fn.pkg.Info, call), "testing", "Context") {
			contexts.Nodes[call] = true
		}
	}
	contexts.Through(&model.Scope{Func: fn.node, Pkg: fn.pkg})
	return contexts.Carries(fn.pkg.Info, call)
}

// keepsContext reports whether the receiver of method may go on using a context
// after the call. Few do, so only those that say so or show it count.
func (p *planner) keepsContext(method *types.Func) bool {
	if facts.StartsWork(method) {
		return true
	}
	src := p.Func(method)
	if src == nil || src.Decl.Recv == nil {
		return false
	}
	contexts, recv := p.facts.NewFlow(mayHoldContext, func(*types.Func) bool { return false }), p.Var(method.Origin().Signature().Recv())
	for param := range method.Origin().Signature().Params().Variables() {
		contexts.Vars[p.Var(param)] = model.IsNamed(param.Type(), "context", "Context")
	}
	contexts.Through(&model.Scope{Func: src.Decl, Pkg: src.Pkg})
	return contexts.Vars[recv]
}

// mayHoldContext reports whether a value of type t could depend on a context:
// whether an interface, a function or a channel can be reached from it.
func mayHoldContext(t types.Type) bool { return isOpaque(t, map[types.Type]bool{}) }

func isOpaque(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] || facts.IsError(t) || model.IsNamed(t, "context", "CancelFunc", "CancelCauseFunc") {
		return false
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Interface, *types.Signature, *types.Chan:
		return true
	case *types.Struct:
		return slices.ContainsFunc(model.Fields(t), func(v *types.Var) bool { return isOpaque(v.Type(), seen) })
	case interface{ Elem() types.Type }:
		return isOpaque(t.Elem(), seen)
	}
	return false
}
