package plan

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkCleanups finds teardown that would now follow the cleanups of a test or
// subtest, and would notice.
func (p *planner) checkCleanups(l *level) *Reason {
	sooner := slices.DeleteFunc(slices.Clone(l.body), func(e *model.Event) bool { return !cleansUpSooner(e.Scope) })
	reason := firstReason(sooner, func(e *model.Event) *Reason {
		if e.Scope.In(model.Cleanup) != nil {
			return p.checkCleanupOrder(e, l.teardown)
		}
		return p.checkUndone(e, l.teardown)
	})
	return cmp.Or(reason, p.checkFixtures(l, sooner))
}

// cleansUpSooner reports whether cleanups registered in scope would run before
// the teardown hooks. Testify runs them afterwards.
func cleansUpSooner(scope *model.Scope) bool {
	body := scope.Body()
	return scope.In(model.PlainSubtest) == nil && (body.Kind == model.Test || body.Kind == model.Subtest || body.Name == "BeforeTest")
}

// checkCleanupOrder finds teardown that shares a variable with e, which is part
// of a cleanup.
func (p *planner) checkCleanupOrder(e *model.Event, teardown []*model.Event) *Reason {
	uses := p.facts.PackageUses(e)
	return firstReason(teardown, func(later *model.Event) *Reason {
		v := e.Var
		if v == nil || later.Var != v || !isWrite(e) && !isWrite(later) && !model.IsReference(v.Type()) {
			v = p.conflict(uses, later)
		}
		if v == nil {
			return nil
		}
		hook := later.Scope.Body().Name
		return because(e.Node.Pos(), "this cleanup and %s both use %s, and the cleanup would now run first; use defer, or move it into %s", hook, v.Name(), hook)
	})
}

// conflict returns the first package variable that e has in common with uses,
// a result of PackageUses, and that either changes.
func (p *planner) conflict(uses map[*types.Var]bool, e *model.Event) (first *types.Var) {
	if len(uses) == 0 {
		return nil
	}
	for v, changes := range p.facts.PackageUses(e) {
		if changed, used := uses[v]; used && (changed || changes) && (first == nil || v.Name() < first.Name()) {
			first = v
		}
	}
	return first
}

// checkUndone finds teardown that may need what e has done, if that is a call
// of Setenv or Chdir.
func (p *planner) checkUndone(e *model.Event, teardown []*model.Event) *Reason {
	method, needs := "Setenv", usesProcess
	if !p.facts.CallsT(e, facts.Setenv) {
		if method, needs = "Chdir", usesDirectory; !p.facts.CallsT(e, facts.Chdir) {
			return nil
		}
	}
	return firstReason(teardown, func(later *model.Event) *Reason {
		if !p.facts.Reaches(later.Callee, needs) {
			return nil
		}
		return because(e.Node.Pos(), "what %s did would be undone before %s, which may need it; call it in SetupTest", method, later.Scope.Body().Name)
	})
}

var (
	usesProcess   = facts.FuncGoal(func(fn *types.Func) bool { return facts.ReadsProcess(fn) || facts.ChangesProcess(fn) })
	usesDirectory = facts.FuncGoal(facts.UsesDirectory)
)

// checkFixtures finds teardown that uses something which a cleanup among events
// may have closed or removed, as after s.db = open(s.T()).
func (p *planner) checkFixtures(l *level, events []*model.Event) *Reason {
	if e := p.facts.FixtureFlow(events, l.scopes).FirstUse(l.teardown); e != nil {
		return because(e.Node.Pos(), "%s may hold something that a test's cleanups would now close or remove before %s; make that in SetupTest, or use %[1]s in a cleanup",
			e.Var.Name(), e.Scope.Body().Name)
	}
	return nil
}
