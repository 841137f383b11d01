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
	flow := x.newFlow(mayHoldPointer, func(method *types.Func) bool {
		return x.prog.Func(method) == nil && (x.ChangesReceiver(method) || StartsWork(method))
	})
	flow.deep = true
	for _, node := range nodes {
		flow.nodes[node] = true
	}
	return flow.through(scopes...)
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

// mayHoldPointer leaves out errors, which lead to package variables everywhere.
func mayHoldPointer(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return slices.ContainsFunc(model.Fields(u), func(v *types.Var) bool { return mayHoldPointer(v.Type()) })
	case *types.Array:
		return mayHoldPointer(u.Elem())
	}
	return model.IsReference(t) && !types.Implements(t, types.Universe.Lookup("error").Type().Underlying().(*types.Interface))
}
