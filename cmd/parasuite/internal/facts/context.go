package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// IsContext reports whether t is context.Context.
func IsContext(t types.Type) bool {
	return types.IsInterface(t) && model.IsNamed(t, "context", "Context")
}

// contextFlowIn returns all that may depend on a context which fn asks a T for.
func (x *Facts) contextFlowIn(pkg *model.Package, fn ast.Node) *Flow {
	flow := x.newFlow(mayHoldContext, x.keepsContext)
	for call := range model.All[*ast.CallExpr](fn) {
		if x.Reaches(model.Callee(pkg.Info, call), Context.Goal) {
			flow.nodes[call] = true
		}
	}
	return flow.through(&model.Scope{Func: fn, Pkg: pkg})
}

// keepsContext reports whether the receiver of method may go on using a context
// after the call. Few do, so only those that say so or show it count.
func (x *Facts) keepsContext(method *types.Func) bool {
	src := x.prog.Func(method)
	if StartsWork(method) || src == nil || src.Decl.Recv == nil {
		return StartsWork(method)
	}
	if _, known := x.keepers[src]; !known {
		flow, sig := x.newFlow(mayHoldContext, func(*types.Func) bool { return false }), method.Origin().Signature()
		for param := range sig.Params().Variables() {
			flow.vars[x.prog.Var(param)] = IsContext(param.Type())
		}
		x.keepers[src] = flow.through(&model.Scope{Func: src.Decl, Pkg: src.Pkg}).Holds(sig.Recv())
	}
	return x.keepers[src]
}

// mayHoldContext reports whether a value of type t could depend on a context:
// whether an interface, a function or a channel can be reached from it.
func mayHoldContext(t types.Type) bool { return isOpaque(t, map[types.Type]bool{}) }

func isOpaque(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] || IsError(t) || model.IsNamed(t, "context", "CancelFunc", "CancelCauseFunc") {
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
