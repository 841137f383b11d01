package checks

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// contexts tracks the results of Context, and contexts that derive from them,
// each as the step that called Context.
type contexts struct {
	*pass
	made map[ast.Node]*step
	held map[field]*step // only a field of an instance has a test
}

func (c contexts) note(s *step) {
	switch {
	case s.method(model.OnSuite, model.OnT, model.OnPlainT) == "Context" && s.target != nil:
		c.flow(s.Node, s.Scope, s)
	case s.Op == model.Call && c.derives(s):
		c.flow(s.Node, s.Scope, c.origin(s.Node.(*ast.CallExpr).Args[0]))
	case s.Var == nil || s.On == model.OnPackage || !isContext(s.Var.Type()):
	case s.Op == model.Write:
		c.held[holder(s)] = c.origin(c.assigned(s))
	case s.Op == model.Read:
		c.made[s.Node] = c.held[holder(s)]
	}
}

// holder returns the field, of an instance or of G, that s uses.
func holder(s *step) field {
	if s.On == model.OnGlobals {
		return field{nil, s.Var}
	}
	return field{s.target, s.Var}
}

// derives reports whether s derives a context, and is not a finding by itself.
func (c contexts) derives(s *step) bool {
	return c.calls(s.Node, "context.WithValue") ||
		!inTeardown(s) && c.calls(s.Node, "context.WithCancel", "context.WithTimeout", "context.WithDeadline")
}

// flow records that the call at node gives the context from made, which may be nil.
func (c contexts) flow(node ast.Node, scope *model.Scope, made *step) {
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

// assigned returns what s writes, or the call whose first result that is.
func (c contexts) assigned(s *step) ast.Expr {
	if stmt, ok := c.cursor(s.Node).Parent().Node().(*ast.AssignStmt); ok && stmt.Lhs[0] == s.Node {
		return stmt.Rhs[0]
	}
	return s.Value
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
func (c contexts) origin(e ast.Expr) *step {
	if v := c.variable(e); v != nil {
		return c.held[field{nil, v}]
	}
	return c.made[e]
}
