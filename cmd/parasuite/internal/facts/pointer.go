package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// PointerFlow returns all that may hold the pointers or closures at nodes, by way
// of the functions of scopes and of those that these pass them to.
func (x *Facts) PointerFlow(nodes []ast.Node, scopes []*model.Scope) *Flow {
	flow := x.newFlow(MayHoldPointer, func(method *types.Func) bool {
		return x.prog.Func(method) == nil && (ChangesReceiver(method) || StartsWork(method) || slices.ContainsFunc(x.prog.Implementations(method), x.assignsToReceiver))
	})
	flow.deep = true
	for _, node := range nodes {
		flow.nodes[node] = true
	}
	return flow.through(scopes...)
}

// assignsToReceiver reports whether a method of the program assigns to a part of its receiver.
func (x *Facts) assignsToReceiver(method *types.Func) bool {
	src := x.prog.Func(method)
	return model.Has(src.Decl.Body, func(stmt *ast.AssignStmt) bool {
		return slices.ContainsFunc(stmt.Lhs, func(target ast.Expr) bool { return model.RootVar(src.Pkg.Info, target) == method.Signature().Recv() })
	})
}

// ClosureFlow is like PointerFlow, but takes any method to keep what it is given.
func (x *Facts) ClosureFlow(closures []ast.Node, scopes []*model.Scope) *Flow {
	flow := x.newFlow(MayHoldPointer, func(*types.Func) bool { return true })
	for _, node := range closures {
		flow.nodes[node] = true
	}
	return flow.through(scopes...)
}

// MayBeCalledBy reports whether e may call one of the closures of f.
func (f *Flow) MayBeCalledBy(e *model.Event) bool {
	if e.Op != model.Call || e.Callee != nil && f.prog.Func(e.Callee) == nil && onlyRegisters(e.Callee) {
		return false
	}
	return e.Callee == nil || f.Carries(e.Scope.Pkg.Info, e.Node) || f.ReachesPackage()
}

// ReachesPackage reports whether a package variable may hold one of the values.
func (f *Flow) ReachesPackage() bool {
	for v := range f.vars {
		if v.Kind() == types.PackageVar {
			return true
		}
	}
	return false
}

// MayHoldPointer reports whether a value of type t may refer to other memory. It
// leaves out errors, which lead to package variables everywhere.
func MayHoldPointer(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return slices.ContainsFunc(model.Fields(u), func(v *types.Var) bool { return MayHoldPointer(v.Type()) })
	case *types.Array:
		return MayHoldPointer(u.Elem())
	}
	return model.IsReference(t) && !types.Implements(t, types.Universe.Lookup("error").Type().Underlying().(*types.Interface))
}
