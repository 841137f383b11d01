package facts

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// Contexts tracks the expressions that are sure to be a test's context, or one
// derived from it.
type Contexts struct {
	x    *Facts
	made map[ast.Node]*model.Event
	held map[place]*model.Event
}

// A place is a variable, or a field of one test's instance.
type place struct {
	test *model.T
	v    *types.Var
}

// NewContexts returns a tracker that has seen no event.
func (x *Facts) NewContexts() Contexts {
	return Contexts{x, map[ast.Node]*model.Event{}, map[place]*model.Event{}}
}

// Note takes in the next event of a trace.
func (c Contexts) Note(e *model.Event) {
	switch pkg := e.Scope.Pkg; {
	case e.LibraryMethod(model.OnSuite, model.OnT, model.OnPlainT) == "Context" && e.Target != nil:
		c.flow(e.Node, e.Scope, e)
	case e.Op == model.Call && derivesContext(e):
		c.flow(e.Node, e.Scope, c.Origin(pkg.Info, e.Node.(*ast.CallExpr).Args[0]))
	case e.Var == nil || e.On == model.OnPackage || !IsContext(e.Var.Type()):
	case e.Op == model.Write:
		c.held[placeOf(e)] = c.Origin(pkg.Info, c.x.assignmentsIn(pkg).value[lastName(e.Node)])
	case e.Op == model.Read:
		c.made[e.Node] = c.held[placeOf(e)]
	}
}

// Origin returns the call of Context that e, which may be nil, comes from at this
// point of the trace. It is nil if that is not known.
func (c Contexts) Origin(info *types.Info, e ast.Expr) *model.Event {
	if v := Variable(info, e); v != nil {
		return c.held[place{nil, v}]
	}
	return c.made[e]
}

// placeOf returns the field, of an instance or of G, that e uses.
func placeOf(e *model.Event) place {
	if e.On == model.OnGlobals {
		return place{nil, e.Var}
	}
	return place{e.Target, e.Var}
}

// derivesContext reports whether e derives a context that lives as long as its
// argument. During teardown, one with a deadline is a use of that argument instead.
func derivesContext(e *model.Event) bool {
	_, isCall := e.Node.(*ast.CallExpr)
	return isCall && (IsFunc(e.Callee, "context", "WithValue") ||
		!e.Scope.AfterBody() && IsFunc(e.Callee, "context", "WithCancel", "WithTimeout", "WithDeadline"))
}

// flow records that the call at node gives the context from made, which may be nil.
func (c Contexts) flow(node ast.Node, scope *model.Scope, made *model.Event) {
	c.made[node] = made
	if v := c.constantHolding(scope.Pkg, node); v != nil {
		c.held[place{nil, v}] = made
	}
	if decl, ok := scope.Func.(*ast.FuncDecl); ok && scope.Kind == model.Helper {
		if ret, ok := decl.Body.List[0].(*ast.ReturnStmt); ok && len(ret.Results) == 1 && ret.Results[0] == node {
			c.flow(scope.Site, scope.Parent, made)
		}
	}
}

// constantHolding returns the variable that node initializes, if it never changes.
func (c Contexts) constantHolding(pkg *model.Package, node ast.Node) *types.Var {
	v, ok := pkg.Info.Defs[c.x.assignmentsIn(pkg).target[node]].(*types.Var)
	if !ok || len(c.x.Assignments(pkg, v)) > 1 {
		return nil
	}
	return v
}
