package facts

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// FixtureFlow returns all that the cleanups which events register may close or
// remove, as after s.db = open(s.T()), by way of the functions of scopes.
func (x *Facts) FixtureFlow(events []*model.Event, scopes []*model.Scope) *Flow {
	flow := x.newFlow(mayHoldFixture, func(*types.Func) bool { return true })
	flow.wide = true
	for _, e := range events {
		if x.CallsT(e, Cleanup) || HandsT(e) && mayMakeFixture(e.Callee) {
			markFixture(flow, e)
		}
	}
	flow.through(scopes...)
	for _, e := range events {
		if flow.InCleanup(e) {
			flow.add(e.Var, true)
		}
	}
	return flow.through(scopes...)
}

// mayMakeFixture reports whether fn has a result, and not just the bool of an assertion.
func mayMakeFixture(fn *types.Func) bool {
	results := fn.Signature().Results()
	return results.Len() > 1 || results.Len() == 1 && !types.Identical(results.At(0).Type(), types.Typ[types.Bool])
}

// InCleanup reports whether e is part of a cleanup: one that is given to Cleanup
// on the spot, or that f, a result of FixtureFlow, has followed there.
func (f *Flow) InCleanup(e *model.Event) bool {
	stored := e.Scope.In(model.Stored)
	return e.Scope.In(model.Cleanup) != nil || stored != nil && f.results[stored.Site]
}

// markFixture marks what the cleanup that e registers may undo: the result of
// the call and of the helpers around it, its receiver, and the functions that it
// is given.
func markFixture(flow *Flow, e *model.Event) {
	flow.nodes[e.Node] = true
	for scope := e.Scope; scope.Kind == model.Helper; scope = scope.Parent {
		flow.nodes[scope.Site] = true
	}
	call, ok := e.Node.(*ast.CallExpr)
	if !ok {
		return
	}
	if flow.alterFuncs(e.Scope.Pkg.Info, call.Args); e.Callee.Name() == "Cleanup" {
		flow.alter(e.Scope.Pkg.Info, call)
	} else if recv := model.Receiver(call); recv != nil {
		flow.alter(e.Scope.Pkg.Info, recv)
	}
}

// mayHoldFixture reports whether a value of type t could refer to a resource, or name one.
func mayHoldFixture(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return !IsError(t) && (!ok || basic.Info()&types.IsString != 0)
}
