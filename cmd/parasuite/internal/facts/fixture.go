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
	for _, e := range events {
		if x.CallsT(e, Cleanup) || HandsT(e) && e.Callee.Signature().Results().Len() > 0 {
			markFixture(flow, e)
		}
	}
	return flow.through(scopes...)
}

// markFixture marks what the cleanup that e registers may undo: the result of
// the call and of the helpers around it, and its receiver or its callback's variables.
func markFixture(flow *Flow, e *model.Event) {
	flow.nodes[e.Node] = true
	for scope := e.Scope; scope.Kind == model.Helper; scope = scope.Parent {
		flow.nodes[scope.Site] = true
	}
	switch call, ok := e.Node.(*ast.CallExpr); {
	case ok && e.Callee.Name() == "Cleanup":
		flow.mark(e.Scope.Pkg.Info, call)
	case ok && model.Receiver(call) != nil:
		flow.mark(e.Scope.Pkg.Info, model.Receiver(call))
	}
}

// mayHoldFixture reports whether a value of type t could refer to a resource, or name one.
func mayHoldFixture(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return !IsError(t) && (!ok || basic.Info()&types.IsString != 0)
}
