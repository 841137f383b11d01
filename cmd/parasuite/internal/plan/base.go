package plan

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// sharedBases says whether one value of a base may serve several suites, or several runs.
type sharedBases struct{ *codebase }

// checkSharedBase allows for the library's copying a base that is embedded by
// pointer: whoever else has that pointer sees nothing of the run.
func (p sharedBases) checkSharedBase(s *Suite) *Reason {
	return cmp.Or(p.checkBaseRunTwice(s), p.checkBaseHeld(s))
}

// checkBaseRunTwice refuses a base that several runs may have in common, if its
// fields would no longer carry values from one to the next.
func (p sharedBases) checkBaseRunTwice(s *Suite) *Reason {
	base := p.reusedBase(s)
	if base == nil {
		return nil
	}
	var events []*model.Event
	for _, other := range s.family.Suites {
		events = append(events, p.events(other)...)
	}
	return firstReason(flows(events), func(f *flow) *Reason {
		if owner := s.family.owner(f.field); owner != nil && !owner.IsBase || !f.carriedFrom(model.SuiteLevel) && !s.family.shares(f.field) {
			return nil
		}
		return because(base.Pos(), "this base may be run more than once, and %s carries over from one run to the next; give each suite a new one", f.field.Name())
	})
}

// reusedBase returns a pointer that a literal of s embeds, and that another run
// may have too. It is nil if there is none.
func (p sharedBases) reusedBase(s *Suite) ast.Expr {
	own := p.givenBases(s)
	if len(own) == 0 {
		return nil
	}
	var all []model.Mention
	for _, other := range s.family.Suites {
		all = append(all, p.givenBases(other)...)
	}
	for _, base := range p.facts.Reused(all) {
		if slices.ContainsFunc(own, func(m model.Mention) bool { return m.Expr == base.Expr }) {
			return base.Expr
		}
	}
	return nil
}

// givenBases returns the pointers to bases that the literals of s embed.
func (p sharedBases) givenBases(s *Suite) (bases []model.Mention) {
	for _, m := range p.Mentions(s.Suite) {
		if lit, ok := m.Expr.(*ast.CompositeLit); ok {
			bases = append(bases, p.basesOf(m.Pkg, lit)...)
		}
	}
	return bases
}

func (p sharedBases) basesOf(pkg *model.Package, lit *ast.CompositeLit) (bases []model.Mention) {
	for _, e := range passedOn(p.Program, pkg.Info, lit) {
		if t := pkg.Info.TypeOf(e); model.IsReference(t) && p.SuiteOf(t) != nil {
			bases = append(bases, model.Mention{Expr: e, Pkg: pkg})
		}
	}
	return bases
}

// checkBaseHeld finds code outside the suite that goes on using a base through a
// pointer of its own, and a field that the run uses too.
func (p sharedBases) checkBaseHeld(s *Suite) *Reason {
	return firstReason(flows(p.events(s)), func(f *flow) *Reason {
		first := slices.IndexFunc(f.accesses, func(e *model.Event) bool { return !isOutside(e) })
		written := slices.ContainsFunc(f.accesses, func(e *model.Event) bool { return !isOutside(e) && isWrite(e) })
		for i, e := range f.accesses {
			late := i > first || lastingOf(e) != nil && e.Callee == nil || runsLater(e)
			if first >= 0 && isOutside(e) && late && (written || isWrite(e) && i < first) && p.isThroughBasePointer(s.Suite, e) {
				return because(e.Node.Pos(), "this uses %s through a pointer to a base, of which the run would have a copy; embed the base by value, and go through the suite", f.field.Name())
			}
		}
		return nil
	})
}

// isThroughBasePointer reports whether the variable that leads to e is a base
// that s embeds by pointer.
func (p sharedBases) isThroughBasePointer(s *model.Suite, e *model.Event) bool {
	info := e.Scope.Body().Pkg.Info
	return model.Has(e.Site(), func(id *ast.Ident) bool {
		v := facts.Variable(info, id)
		return v != nil && p.SuiteOf(v.Type()) != nil && p.embedsByPointer(s.Obj.Type(), p.SuiteOf(v.Type()), false) && !v.Embedded()
	})
}

// embedsByPointer reports whether the way from t down to base has a pointer.
func (p sharedBases) embedsByPointer(t types.Type, base *model.Suite, pointer bool) bool {
	return slices.ContainsFunc(model.Fields(t), func(field *types.Var) bool {
		inner, pointer := p.SuiteOf(field.Type()), pointer || model.IsReference(field.Type())
		return field.Embedded() && slices.Contains(p.SuiteOf(t).Bases, inner) && (inner == base && pointer || p.embedsByPointer(field.Type(), base, pointer))
	})
}
