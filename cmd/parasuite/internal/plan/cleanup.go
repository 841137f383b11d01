package plan

import (
	"cmp"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkCleanups finds teardown that would now follow some cleanups, and would notice.
func (p *planner) checkCleanups(l *level) *Reason {
	sooner := slices.DeleteFunc(slices.Clone(l.body), func(e *model.Event) bool { return !l.cleansUpSooner(e.Scope) })
	fixtures := p.facts.FixtureFlow(sooner, l.scopes)
	reason := firstReason(sooner, func(e *model.Event) *Reason {
		if fixtures.InCleanup(e) {
			return p.checkCleanupOrder(l, e)
		}
		return p.checkUndone(e, l.teardown)
	})
	return cmp.Or(reason, checkFixtures(l, fixtures))
}

// cleansUpSooner reports whether cleanups registered in scope would run before
// l's teardown hooks. Testify runs them afterwards.
func (l *level) cleansUpSooner(scope *model.Scope) bool {
	body, cleanup := scope.Body(), scope.In(model.Cleanup)
	switch {
	case cleanup != nil && cleanup.Cause.On == model.OnPlainT:
		return false
	case body.Name == "SetupSuite":
		return inStats(l.teardown[0])
	}
	return body.Kind == model.Test || body.Kind == model.Subtest || body.Name == "BeforeTest" || body.InTeardown()
}

// outlasting names a function whose cleanups run after the hook that e is in.
func outlasting(e *model.Event) string {
	if inStats(e) {
		return "the entry function"
	}
	return "SetupTest"
}

// checkCleanupOrder finds teardown that shares a variable with e, which is part
// of a cleanup.
func (p *planner) checkCleanupOrder(l *level, e *model.Event) *Reason {
	v, hook := p.sharedWithTeardown(l, e, func(later *model.Event) bool {
		return isWrite(e) || isWrite(later) || model.IsReference(e.Var.Type())
	})
	if v == nil {
		return nil
	}
	return because(e.Node.Pos(), "this cleanup and %s both use %s, and the cleanup would now run first; use defer, or move it into %[1]s", hook, v.Name())
}

// checkUndone finds teardown that may need what e has done, if that is a call
// of Setenv or Chdir.
func (p *planner) checkUndone(e *model.Event, teardown []*model.Event) *Reason {
	i := slices.IndexFunc(processStates, func(state processState) bool { return p.facts.CallsT(e, state.setByT) })
	if i < 0 {
		return nil
	}
	state := processStates[i]
	return firstReason(teardown, func(later *model.Event) *Reason {
		if !p.facts.Reaches(later.Callee, state.uses) {
			return nil
		}
		return because(e.Node.Pos(), "what %s did would be undone before %s, which may need it; call it in %s", state.method, later.Scope.Body().Name, outlasting(later))
	})
}

// checkFixtures finds teardown that uses something which a cleanup may have closed or removed.
func checkFixtures(l *level, fixtures *facts.Flow) *Reason {
	if e := fixtures.FirstUse(l.teardown); e != nil {
		return because(e.Node.Pos(), "%s may hold something that a test's cleanups would now close or remove before %s; make that in %s, or use %[1]s in a cleanup",
			e.Var.Name(), e.Scope.Body().Name, outlasting(e))
	}
	return nil
}
