package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// replacesValue reports whether e gives a package variable, or a part of one, a value
// that does not build on the old one, as a counter's or a list's would.
func (p *pass) replacesValue(e *model.Event) bool {
	return e.On == model.OnPackage && facts.Assigns(e) && e.Value != nil &&
		!model.Has(e.Value, func(id *ast.Ident) bool { return p.variable(id) == e.Var })
}

// checkSwaps reports the package variables that one test replaces while another may use
// them without a lock. It finds what checkRaces cannot: a test that holds a lock which
// the other does not take, and one that is alone in its suite but beside other suites.
func (p *pass) checkSwaps() {
	swaps, vars := map[*model.Run][]*model.Event{}, map[*types.Var]bool{}
	for _, r := range p.runs {
		swaps[r] = p.swapsIn(r)
		for _, e := range swaps[r] {
			vars[e.Var] = true
		}
	}
	users := p.usageOf(vars)
	for _, r := range p.runs {
		for _, e := range swaps[r] {
			if other := users.beside(e.Var, p.lanesOf(r, e)); other != "" {
				p.blame(e, e.Node, nil, "%s may use %s while this test has replaced it: %s", other, calleeText(e.Node), p.howToRunAlone(r, e))
			}
		}
	}
}

// swapsIn returns the events at which a test of r replaces a whole package variable
// beside other tests. One under a lock counts only if the test undoes it: otherwise
// it may set the variable once, for all tests.
func (p *pass) swapsIn(r *model.Run) (swaps []*model.Event) {
	isUnguarded, undone := map[*model.Event]bool{}, fieldSet{}
	for _, e := range p.unguarded[r] {
		isUnguarded[e] = e.Op == model.Write
	}
	writes := slices.DeleteFunc(slices.Clone(r.Events), func(e *model.Event) bool { return e.Op != model.Write || !p.replacesValue(e) || isSelective(e) })
	for _, e := range writes {
		undone[field{e.Test, e.Var}] = undone[field{e.Test, e.Var}] || mayUndo(e)
	}
	return slices.DeleteFunc(writes, func(e *model.Event) bool {
		return mayUndo(e) || !isUnguarded[e] && !undone[field{e.Test, e.Var}] || len(slices.Collect(p.lanesOf(r, e))) == 0
	})
}

func mayUndo(e *model.Event) bool { return e.Scope.AfterBody() || e.Scope.In(model.Deferred) != nil }

// usageOf finds the tests that use one of vars without a lock, themselves or through
// functions of the package.
func (p *pass) usageOf(vars map[*types.Var]bool) usage[*types.Var] {
	users, usedBy := usage[*types.Var]{}, p.varsByFunc(vars)
	for _, r := range p.runs {
		for _, e := range p.unguarded[r] {
			for _, v := range varsUsedAt(e, vars, usedBy) {
				for l := range p.lanesOf(r, e) {
					users.add(v, l, titleOf(r, e))
				}
			}
		}
	}
	for _, name := range p.Pkg.Scope().Names() {
		if fn, _ := p.Pkg.Scope().Lookup(name).(*types.Func); len(usedBy[fn]) > 0 && p.isParallelTest(p.prog.Func(fn).Decl) {
			for _, v := range usedBy[fn] {
				users.add(v, lane{name: name}, name)
			}
		}
	}
	return users
}

func varsUsedAt(e *model.Event, vars map[*types.Var]bool, usedBy map[*types.Func][]*types.Var) []*types.Var {
	switch {
	case isSelective(e):
	case vars[e.Var]:
		return []*types.Var{e.Var}
	case e.Op == model.Call && e.Callee != nil:
		return usedBy[e.Callee.Origin()]
	}
	return nil
}

// varsByFunc returns which of vars each function of the package may use without a lock.
func (p *pass) varsByFunc(vars map[*types.Var]bool) map[*types.Func][]*types.Var {
	if len(vars) == 0 {
		return nil
	}
	usedBy := map[*types.Func][]*types.Var{}
	lockers := p.leadingTo(func(callee, _ *types.Func) bool {
		return callee.Name() == "Lock" || callee.Name() == "RLock" || facts.MayKeepLock(callee.Name())
	})
	for v := range vars {
		users := map[*types.Func]bool{}
		p.addUsers(users, v, func(fn *types.Func) bool { return !lockers[fn] })
		for fn := range users {
			usedBy[fn] = append(usedBy[fn], v)
		}
	}
	return usedBy
}
