package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// isDouble reports whether e, an escape among events, makes the instance a test
// double inside an object that ends with the test. The trace then shows what the
// double's methods do, as it does for a closure.
func isDouble(events []*model.Event, e *model.Event) bool {
	test := eventsOf(events, e.Instance, e.Index)
	if !slices.ContainsFunc(test, func(listed *model.Event) bool {
		return listed.Scope.Kind == model.Stored && listed.Scope.Site == e.Node
	}) {
		return false
	}
	value, kept := holderInField(e, test)
	if value == nil {
		value, kept = holderInLocal(e)
	}
	return value != nil && kept && !slices.ContainsFunc(test, func(other *model.Event) bool {
		return isWithin(other, value) && usesOlder(other, test)
	})
}

// eventsOf returns the run of events, around the ith, that belong to inst or its subtests.
func eventsOf(events []*model.Event, inst *model.Instance, i int) []*model.Event {
	from, to := i, i
	for from > 0 && events[from-1].Scope.Instance.Within(inst) {
		from--
	}
	for to < len(events) && events[to].Scope.Instance.Within(inst) {
		to++
	}
	return events[from:to]
}

// holderInField returns the value around e that is assigned to a field, and
// whether nothing takes it from there.
func holderInField(e *model.Event, test []*model.Event) (value ast.Expr, kept bool) {
	i := slices.IndexFunc(test, func(w *model.Event) bool {
		return w.Op == model.Write && w.On == model.OnField && w.Value != nil && isWithin(e, w.Value)
	})
	if i < 0 {
		return nil, false
	}
	field := test[i].Var
	return test[i].Value, !slices.ContainsFunc(test, func(use *model.Event) bool {
		return use.Var == field && (use.Op == model.Read || use.Op == model.Borrow && use.Callee == nil) && !isOnlyUsed(use.Scope, use.Node)
	})
}

// isOnlyUsed reports whether the code of scope does no more with holder than
// select from it, or assert on it.
func isOnlyUsed(scope *model.Scope, holder ast.Node) bool {
	return scope.Func != nil && (model.Has(scope.Func, func(sel *ast.SelectorExpr) bool { return sel.X == holder }) ||
		model.Has(scope.Func, func(call *ast.CallExpr) bool {
			return model.IsAssertion(model.Callee(scope.Pkg.Info, call)) && slices.Contains(call.Args, holder.(ast.Expr))
		}))
}

// holderInLocal returns the value around e that a local variable is declared
// with, and whether nothing takes it from there.
func holderInLocal(e *model.Event) (value ast.Expr, kept bool) {
	for scope := range e.Scope.Outward() {
		if scope.Func == nil {
			continue
		}
		for stmt := range model.All[*ast.AssignStmt](scope.Func) {
			id, _ := stmt.Lhs[0].(*ast.Ident)
			if v := scope.Pkg.Info.Defs[id]; v != nil && len(stmt.Rhs) == 1 && isWithin(e, stmt.Rhs[0]) {
				value = stmt.Rhs[0]
				kept = !model.Has(scope.Func, func(use *ast.Ident) bool { return scope.Pkg.Info.Uses[use] == v && !isOnlyUsed(scope, use) })
			}
		}
	}
	return value, kept
}

// isWithin reports whether e happens while value is being evaluated.
func isWithin(e *model.Event, value ast.Expr) bool {
	within := model.Contains(value, e.Node)
	for scope := range e.Scope.Outward() {
		if scope.Kind == model.Stored {
			return false
		}
		within = within || scope.Site != nil && model.Contains(value, scope.Site)
	}
	return within
}

// usesOlder reports whether e reaches memory that is older than its test, where
// a constructor could register the object that it makes.
func usesOlder(e *model.Event, test []*model.Event) bool {
	if e.Var == nil {
		return false
	}
	_, isBasic := e.Var.Type().Underlying().(*types.Basic)
	return !isBasic && (e.On == model.OnPackage || !slices.ContainsFunc(test, func(w *model.Event) bool {
		return w.Op == model.Write && w.Var == e.Var && w.Index <= e.Index
	}))
}
