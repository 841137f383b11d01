package plan

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// advanceResets looks for a field that starts as zero, and that each test's
// teardown sets to zero again. Every test then finds what it would in a new
// copy, so the flow gets each of those writes at the start of its test too.
// Without that, the field would need a G.
func (p fields) advanceResets(s *Suite, f *flow) {
	if slices.ContainsFunc(f.accesses, mayOutlastReset) {
		return
	}
	var advanced []*model.Event
	for rest := f.accesses; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Scope.Instance.Test == rest[0].Scope.Instance.Test {
			n++
		}
		if rest[0].Scope.Instance.Level != model.SuiteLevel {
			if !isReset(rest[n-1]) {
				return
			}
			advanced = append(advanced, rest[n-1])
		}
		advanced, rest = append(advanced, rest[:n]...), rest[n:]
	}
	if !p.isInLiteral(s.family, f.field) {
		f.accesses = advanced
	}
}

// mayOutlastReset reports whether e may leave a value in the field that a test's
// teardown does not clear, or that the first test finds.
func mayOutlastReset(e *model.Event) bool {
	late := e.Parallel || e.Scope.In(model.Cleanup) != nil || e.Scope.In(model.Goroutine) != nil
	return late || e.Op == model.Borrow || isWrite(e) && e.Scope.Instance.Level == model.SuiteLevel
}

// isReset reports whether e is sure to write zero in a test's teardown.
func isReset(e *model.Event) bool {
	inst := e.Scope.Instance
	return e.Op == model.Write && e.Value != nil && !e.Repeated && inst.Level == model.TestLevel && e.Scope.InTeardown() &&
		e.Block == inst.Block && isZero(e.Scope.Pkg.Info.Types[e.Value], e.Var.Type())
}

// isZero reports whether value, assigned to a variable of type t, is its zero value.
func isZero(value types.TypeAndValue, t types.Type) bool {
	if value.Value == nil || types.IsInterface(t) {
		return value.IsNil()
	}
	switch value.Value.Kind() {
	case constant.Bool:
		return !constant.BoolVal(value.Value)
	case constant.String:
		return constant.StringVal(value.Value) == ""
	}
	return constant.Sign(value.Value) == 0
}

// isInLiteral reports whether field may have been given a value in a literal.
func (p fields) isInLiteral(f *Family, field *types.Var) bool {
	owner := f.owner(field)
	return owner == nil || slices.ContainsFunc(p.Mentions(owner.Suite), func(m model.Mention) bool {
		lit, ok := m.Expr.(*ast.CompositeLit)
		return ok && sets(lit, field.Name())
	})
}
