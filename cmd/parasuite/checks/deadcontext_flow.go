package checks

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// contexts tracks the results of Context, and contexts that derive from them,
// each as the event that called Context.
type contexts struct {
	*pass
	made map[ast.Node]*model.Event
	held map[field]*model.Event // only a field of an instance has a test
}

func (c contexts) note(e *model.Event) {
	switch {
	case e.LibraryMethod(model.OnSuite, model.OnT, model.OnPlainT) == "Context" && e.Target != nil:
		c.flow(e.Node, e.Scope, e)
	case e.Op == model.Call && c.derives(e):
		c.flow(e.Node, e.Scope, c.origin(e.Node.(*ast.CallExpr).Args[0]))
	case e.Var == nil || e.On == model.OnPackage || !isContext(e.Var.Type()):
	case e.Op == model.Write:
		c.held[holder(e)] = c.origin(c.assigned(e))
	case e.Op == model.Read:
		c.made[e.Node] = c.held[holder(e)]
	}
}

// holder returns the field, of an instance or of G, that e uses.
func holder(e *model.Event) field {
	if e.On == model.OnGlobals {
		return field{nil, e.Var}
	}
	return field{e.Target, e.Var}
}

// derives reports whether e derives a context, and is not a finding by itself.
func (c contexts) derives(e *model.Event) bool {
	return c.calls(e.Node, "context.WithValue") ||
		!inTeardown(e) && c.calls(e.Node, "context.WithCancel", "context.WithTimeout", "context.WithDeadline")
}

// flow records that the call at node gives the context from made, which may be nil.
func (c contexts) flow(node ast.Node, scope *model.Scope, made *model.Event) {
	c.made[node] = made
	if v := c.constantHolding(node); v != nil {
		c.held[field{nil, v}] = made
	}
	if decl, ok := scope.Func.(*ast.FuncDecl); ok && scope.Kind == model.Helper {
		if ret, ok := decl.Body.List[0].(*ast.ReturnStmt); ok && len(ret.Results) == 1 && ret.Results[0] == node {
			c.flow(scope.Site, scope.Parent, made)
		}
	}
}

// assigned returns what e writes, or the call whose first result that is.
func (c contexts) assigned(e *model.Event) ast.Expr {
	if stmt, ok := c.cursor(e.Node).Parent().Node().(*ast.AssignStmt); ok && stmt.Lhs[0] == e.Node {
		return stmt.Rhs[0]
	}
	return e.Value
}

// constantHolding returns the variable that node initializes, if it never changes.
func (c contexts) constantHolding(node ast.Node) (v *types.Var) {
	at := c.cursor(node)
	switch parent := at.Parent().Node().(type) {
	case *ast.AssignStmt:
		v = c.variable(parent.Lhs[at.ParentEdgeIndex()])
	case *ast.ValueSpec:
		v = c.variable(parent.Names[at.ParentEdgeIndex()])
	}
	if v == nil || c.isAssigned(v, function(at)) {
		return nil
	}
	return v
}

// origin returns the call of Context that e, which may be nil, comes from, or nil.
func (c contexts) origin(e ast.Expr) *model.Event {
	if v := c.variable(e); v != nil {
		return c.held[field{nil, v}]
	}
	return c.made[e]
}
