package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A Flow is the expressions and variables that some values may get into. It
// takes no account of order, and treats a field as one variable across all instances.
type Flow struct {
	prog  *model.Program
	fits  func(types.Type) bool  // a variable of the type could hold such a value
	keeps func(*types.Func) bool // the method may keep one in its receiver
	nodes map[ast.Node]bool
	vars  map[*types.Var]bool
}

// newFlow returns a flow that holds nothing yet.
func (x *Facts) newFlow(fits func(types.Type) bool, keeps func(*types.Func) bool) *Flow {
	return &Flow{x.prog, fits, keeps, map[ast.Node]bool{}, map[*types.Var]bool{}}
}

func (s *Flow) size() int { return len(s.nodes) + len(s.vars) }

// through follows the values through the functions of scopes.
func (s *Flow) through(scopes ...*model.Scope) *Flow {
	for size := 0; size < s.size(); {
		size = s.size()
		for _, scope := range scopes {
			s.enter(scope)
			for node := range ast.Preorder(scope.Func) {
				s.step(scope, node)
			}
		}
	}
	return s
}

// Holds reports whether v may hold one of the values.
func (s *Flow) Holds(v *types.Var) bool { return s.vars[v] }

// enter follows the values into the parameters of a helper.
func (s *Flow) enter(scope *model.Scope) {
	if call, ok := scope.Site.(*ast.CallExpr); ok && scope.Kind == model.Helper && s.Carries(scope.Parent.Pkg.Info, call.Args...) {
		s.mark(scope.Pkg.Info, paramList(scope.Func))
	}
}

func paramList(fn ast.Node) *ast.FieldList {
	if lit, ok := fn.(*ast.FuncLit); ok {
		return lit.Type.Params
	}
	return fn.(*ast.FuncDecl).Type.Params
}

func (s *Flow) step(scope *model.Scope, node ast.Node) {
	info := scope.Pkg.Info
	switch node := node.(type) {
	case *ast.AssignStmt:
		flowInto(s, info, node.Lhs, node.Rhs...)
	case *ast.ValueSpec:
		flowInto(s, info, node.Names, node.Values...)
	case *ast.KeyValueExpr:
		flowInto(s, info, []ast.Expr{node.Key}, node.Value)
	case *ast.RangeStmt:
		if node.Value != nil {
			flowInto(s, info, []ast.Expr{node.Value}, node.X)
		}
	case *ast.CallExpr:
		if fn := model.Callee(info, node); fn != nil && !model.IsAssertion(fn) && model.Receiver(node) != nil && s.Carries(info, node.Args...) && s.keeps(fn) {
			s.mark(info, model.Receiver(node))
		}
	case *ast.ReturnStmt:
		if scope.Kind == model.Helper && s.Carries(info, node.Results...) {
			s.nodes[scope.Site] = true
		}
	}
}

// flowInto marks each target whose value carries, or all if they share one.
func flowInto[E ast.Expr](s *Flow, info *types.Info, targets []E, values ...ast.Expr) {
	for i, target := range targets {
		if len(values) > 0 && s.Carries(info, values[min(i, len(values)-1)]) {
			s.mark(info, target)
		}
	}
}

// Carries reports whether the value of one of exprs may hold one of the values.
func (s *Flow) Carries(info *types.Info, exprs ...ast.Expr) bool {
	return slices.ContainsFunc(exprs, func(e ast.Expr) bool {
		for node := range ast.Preorder(e) {
			if v := s.variable(info, node); s.nodes[node] || s.vars[v] {
				return true
			}
		}
		return false
	})
}

// mark adds the variables that are named within a node and that fit.
func (s *Flow) mark(info *types.Info, within ast.Node) {
	for node := range ast.Preorder(within) {
		if v := s.variable(info, node); v != nil && !s.isMachinery(v.Type()) && s.fits(v.Type()) {
			s.vars[v] = true
		}
	}
}

func (s *Flow) variable(info *types.Info, node ast.Node) *types.Var {
	id, _ := node.(*ast.Ident)
	if v, ok := info.ObjectOf(id).(*types.Var); ok {
		return s.prog.Var(v)
	}
	return nil
}

// isMachinery reports whether t belongs to the test, and not to what it tests.
func (s *Flow) isMachinery(t types.Type) bool {
	return s.prog.SuiteOf(t) != nil || model.CoreLibrary(t) != "" || model.IsNamed(t, "testing", "T", "TB")
}

// FirstUse returns the first of events that uses a variable of the flow, or nil.
func (s *Flow) FirstUse(events []*model.Event) *model.Event {
	for _, e := range events {
		if (e.Op == model.Read || e.Op == model.Borrow) && s.vars[e.Var] {
			return e
		}
	}
	return nil
}
