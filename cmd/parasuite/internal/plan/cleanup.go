package plan

import (
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkCleanup finds teardown that would now follow a cleanup which e registers
// or is part of, and would notice. The body around e assigns the given variables.
func (p *planner) checkCleanup(e *model.Event, teardown []*model.Event, assigned []*types.Var) *Reason {
	switch method := testingMethod(e); {
	case len(teardown) == 0 || !cleansUpSooner(e.Scope):
		return nil
	case method == "TempDir" || method == "Setenv" || method == "Chdir":
		return firstReason(teardown, func(later *model.Event) *Reason { return p.checkUndone(e, later, assigned) })
	case e.Scope.In(model.Cleanup) != nil:
		return p.checkCleanupOrder(e, teardown)
	case method == "Cleanup" || handsT(e) && e.Callee.Signature().Results().Len() > 0:
		return firstReason(teardown, func(later *model.Event) *Reason { return checkFixture(later, assigned) })
	}
	return nil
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
	uses := p.effects.packageUses(e)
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
// a result of packageUses, and that either changes.
func (p *planner) conflict(uses map[*types.Var]bool, e *model.Event) (first *types.Var) {
	if len(uses) == 0 {
		return nil
	}
	for v, changes := range p.effects.packageUses(e) {
		if changed, used := uses[v]; used && (changed || changes) && (first == nil || v.Name() < first.Name()) {
			first = v
		}
	}
	return first
}

// checkUndone finds teardown that may need what e, a call of TempDir, Setenv or
// Chdir, has done.
func (p *planner) checkUndone(e, later *model.Event, assigned []*types.Var) *Reason {
	var needs bool
	switch e.Callee.Name() {
	case "TempDir":
		needs = later.Var != nil && slices.Contains(assigned, later.Var)
	case "Setenv":
		needs = p.effects.reaches(later.Callee, usesProcess)
	case "Chdir":
		needs = p.effects.reaches(later.Callee, usesDirectory)
	}
	if !needs {
		return nil
	}
	return because(e.Node.Pos(), "what %s did would be undone before %s, which may need it; call it in SetupTest", e.Callee.Name(), later.Scope.Body().Name)
}

func usesProcess(fn *types.Func) bool { return readsProcess(fn) || changesProcess(fn) }

// checkFixture finds teardown that uses a fixture made by a body that has a
// cleanup, as in s.db = open(s.T()).
func checkFixture(later *model.Event, assigned []*types.Var) *Reason {
	if later.Op != model.Read || later.Var == nil || !model.IsReference(later.Var.Type()) || !slices.Contains(assigned, later.Var) {
		return nil
	}
	return because(later.Node.Pos(), "%s is set by a test whose cleanups would now run before %s, and may close it; set it in SetupTest, or use it in a cleanup",
		later.Var.Name(), later.Scope.Body().Name)
}
