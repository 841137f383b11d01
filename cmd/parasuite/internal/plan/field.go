package plan

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// fields says which of a suite's fields are each test's own, and which the tests have in common.
type fields struct{ *codebase }

// planFields decides how each field's value reaches the code that reads it: by
// being the test's own, by Inherit, or by moving to G, where there is only one.
func (p fields) planFields(s *Suite) *Reason {
	all, last := flows(p.events(s)), lastBelow(p.events(s))
	diverges := map[*flow]*model.Event{}
	for _, f := range all {
		f.joinBranches()
		p.advanceWrites(s, f)
		p.advanceResets(s, f)
	}
	for _, f := range all {
		if diverges[f] = f.divergence(); diverges[f] == nil {
			diverges[f] = p.outliving(s, f, all)
		}
	}
	s.Inherit = slices.ContainsFunc(all, func(f *flow) bool { return diverges[f] == nil && f.inherited() })
	return firstReason(all, func(f *flow) *Reason {
		if diverges[f] == nil && s.Inherit {
			diverges[f] = f.racesWithCopy(last)
		}
		return p.planField(s, f, diverges[f])
	})
}

// planField moves a field to G if there is an access that diverges without that.
func (p fields) planField(s *Suite, f *flow, diverges *model.Event) *Reason {
	if reused := reusedEntries(p.codebase, s); len(reused) > 0 && (diverges != nil || f.carriedFrom(model.TestLevel)) {
		return because(reused[0].Value.Pos(),
			"this value may be run more than once, and %s carries over from one run to the next; pass a new value each time", f.field.Name())
	}
	if diverges == nil {
		return nil
	}
	if reason := p.share(s.family, f.field); reason != nil {
		reason = because(diverges.Node.Pos(),
			"%s is shared between tests or subtests, but cannot move to G: %s; let each test set and read its own, or put it in a struct that the suite points to from the start", f.field.Name(), reason.Text)
		return blameRow(reason, f.accesses, isWrite)
	}
	return nil
}

func (f *Family) shares(v *types.Var) bool {
	return slices.ContainsFunc(f.Shared, func(field Field) bool { return field.Var == v })
}

// share plans to give all tests one field, as a rule in G.
func (p fields) share(f *Family, v *types.Var) *Reason {
	if f.shares(v) {
		return nil
	}
	if reason := firstReason(f.Suites, func(s *Suite) *Reason { return escapes(p).checkNoCopyReads(s, v) }); reason != nil {
		return reason
	}
	field := Field{Var: v, Owner: f.owner(v)}
	immovable := checkMovable(field)
	if immovable == nil {
		field.Makers = p.pointerMakers(field)
	}
	if len(field.Makers) > 0 {
		f.Shared = append(f.Shared, field)
		return nil
	}
	if reason := cmp.Or(firstReason(f.Suites, func(s *Suite) *Reason { return p.checkWithinRun(s, v) }), immovable); reason != nil {
		return reason
	}
	f.Shared = append(f.Shared, field)
	return firstReason(f.Suites, func(s *Suite) *Reason { return p.checkSharedUses(s, field) })
}

// checkWithinRun requires s to use field during one call of Run only, which is
// as long as a G lasts.
func (p fields) checkWithinRun(s *Suite, field *types.Var) *Reason {
	reused := len(reusedEntries(p.codebase, s)) > 0
	return firstReason(p.events(s), func(e *model.Event) *Reason {
		switch {
		case !isAccess(e) || e.Var != field:
		case isOutside(e):
			return because(e.Node.Pos(), "it is used outside suite.Run")
		case reused:
			return because(e.Node.Pos(), "one value of %s may be run more than once", s.Name())
		}
		return nil
	})
}

func isOutside(e *model.Event) bool { return e.Scope.Body().Kind == model.Outside }

func (f *Family) owner(field *types.Var) *Suite {
	for _, s := range f.Suites {
		if s.ident(field) != nil {
			return s
		}
	}
	return nil
}

// isLocal reports whether s is declared in a function, where it has no methods
// but those of its bases.
func (s *Suite) isLocal() bool { return s.Obj.Parent() != s.Obj.Pkg().Scope() }

func checkMovable(field Field) *Reason {
	owner, pos := field.Owner, field.Var.Pos()
	if owner == nil {
		return because(pos, "it belongs to an embedded struct")
	}
	if owner.Spec.TypeParams != nil || owner.isLocal() {
		return because(pos, "%s is generic or local", owner.Name())
	}
	if field.Var.Embedded() {
		for m := range types.NewMethodSet(types.NewPointer(model.Named(field.Var.Type()))).Methods() {
			if model.IsCalledByRun(m.Obj().Name()) {
				return because(pos, "it provides %s", m.Obj().Name())
			}
		}
	}
	return nil
}

// checkSharedUses requires every use of field in s to have a G at hand.
func (p fields) checkSharedUses(s *Suite, field Field) *Reason {
	if slices.ContainsFunc(model.Fields(s.Obj.Type()), isCore) && s.Obj.Pkg().Path() != field.Owner.Obj.Pkg().Path() {
		return because(s.Obj.Pos(), "that belongs to %s, in another package", s.Name())
	}
	if obj, _, _ := types.LookupFieldOrMethod(s.Obj.Type(), true, nil, "G"); obj != nil {
		return because(obj.Pos(), "%s has a G of its own", s.Name())
	}
	return firstReason(p.Mentions(s.Suite), func(m model.Mention) *Reason {
		if lit, ok := m.Expr.(*ast.CompositeLit); ok && s == field.Owner && sets(lit, field.Var.Name()) {
			return because(lit.Pos(), "the value passed to suite.Run sets it")
		}
		if !p.Selects(m, field.Var) {
			return nil
		}
		if v := model.RootVar(m.Pkg.Info, m.Expr); v == nil || v.Kind() == types.LocalVar {
			return because(m.Expr.Pos(), "it is used outside the suite's methods")
		}
		return p.checkEditable(m.Expr.Pos())
	})
}

func sets(lit *ast.CompositeLit, field string) bool {
	return slices.ContainsFunc(lit.Elts, func(elt ast.Expr) bool {
		kv, ok := elt.(*ast.KeyValueExpr)
		return !ok || types.ExprString(kv.Key) == field
	})
}
