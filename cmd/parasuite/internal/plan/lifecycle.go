package plan

import (
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkLifecycle finds code that depends on one of the ways in which the
// library orders teardown differently.
func (p *planner) checkLifecycle(s *Suite) *Reason {
	teardown := map[*model.Instance][]*model.Event{}
	for _, e := range p.events(s) {
		if e.Scope.InTeardown() {
			teardown[e.Scope.Instance] = append(teardown[e.Scope.Instance], e)
		}
	}
	return firstReason(p.events(s), func(e *model.Event) *Reason {
		if e.Scope.InTeardown() {
			return checkInTeardown(e)
		}
		return p.checkBeforeTeardown(s, e, teardown[e.Scope.Instance])
	})
}

func checkInTeardown(e *model.Event) *Reason {
	hook := e.Scope.Body().Name
	switch e.Method(model.OnT, model.OnSuite) {
	case "Context":
		return because(e.Node.Pos(), "T().Context() would be cancelled by the time of %s; use context.Background(), and s.CleanupContext() once migrated", hook)
	case "Run":
		return because(e.Node.Pos(), "%s runs a subtest, which Go refuses during cleanup; run it from the test", hook)
	}
	return nil
}

func (p *planner) checkBeforeTeardown(s *Suite, e *model.Event, teardown []*model.Event) *Reason {
	switch method := e.Method(model.OnT); {
	case model.IsSkip(method):
		return p.checkSkip(s, e)
	case method == "Context":
		return firstReason(teardown, checkKeptContext)
	case !cleansUpSooner(e.Scope):
		return nil
	case method == "TempDir" || method == "Setenv" || method == "Chdir":
		return firstReason(teardown, func(later *model.Event) *Reason { return p.checkUndone(s, e, later) })
	case e.Scope.In(model.Cleanup) != nil && e.Var != nil:
		return firstReason(teardown, func(later *model.Event) *Reason { return checkCleanupOrder(e, later) })
	}
	return nil
}

// cleansUpSooner reports whether cleanups registered in scope would run before
// the teardown hooks. Testify runs them afterwards.
func cleansUpSooner(scope *model.Scope) bool {
	body := scope.Body()
	return scope.In(model.PlainSubtest) == nil && (body.Kind == model.Test || body.Kind == model.Subtest || body.Name == "BeforeTest")
}

func (p *planner) checkSkip(s *Suite, e *model.Event) *Reason {
	setup := e.Scope.Body().Name
	lost := map[string][]string{"SetupTest": {"TearDownTest", "AfterTest"}, "BeforeTest": {"AfterTest"}}
	if hook := p.has(s, lost[setup]...); hook != "" {
		return because(e.Node.Pos(), "after this skip in %s, testify runs %s and the library does not; skip in the test instead", setup, hook)
	}
	return nil
}

func checkKeptContext(e *model.Event) *Reason {
	if e.Op != model.Read || e.On != model.OnField || !model.IsNamed(e.Var.Type(), "context", "Context") {
		return nil
	}
	return because(e.Node.Pos(), "%s may come from T().Context(), which would be cancelled by the time of %s; use context.Background() here",
		e.Var.Name(), e.Scope.Body().Name)
}

func checkCleanupOrder(e, later *model.Event) *Reason {
	if later.Var != e.Var || !isWrite(e) && !isWrite(later) && !model.IsReference(e.Var.Type()) {
		return nil
	}
	hook := later.Scope.Body().Name
	return because(e.Node.Pos(), "this cleanup and %s both use %s, and the cleanup would now run first; use defer, or move it into %s", hook, e.Var.Name(), hook)
}

// checkUndone finds teardown that may need what e, a call of TempDir, Setenv or
// Chdir, has done.
func (p *planner) checkUndone(s *Suite, e, later *model.Event) *Reason {
	needs := readsProcess(later.Callee)
	if e.Callee.Name() == "TempDir" {
		needs = later.On == model.OnField && p.writes(s, e.Scope.Body(), later.Var)
	}
	if !needs {
		return nil
	}
	return because(e.Node.Pos(), "what %s did would be undone before %s, which may need it; call it in SetupTest", e.Callee.Name(), later.Scope.Body().Name)
}

func (p *planner) writes(s *Suite, body *model.Scope, field *types.Var) bool {
	return slices.ContainsFunc(p.events(s), func(e *model.Event) bool {
		return e.Var == field && e.Op == model.Write && e.Scope.Body() == body
	})
}
