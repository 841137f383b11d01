package plan

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkLifecycle finds code that depends on one of the ways in which the
// library orders teardown differently.
func (p *planner) checkLifecycle(s *Suite) *Reason {
	teardown, assigned := map[*model.Instance][]*model.Event{}, map[*model.Scope][]*types.Var{}
	for _, e := range p.events(s) {
		if body := e.Scope.Body(); e.Scope.InTeardown() {
			teardown[e.Scope.Instance] = append(teardown[e.Scope.Instance], e)
		} else if e.Op == model.Write || e.Op == model.Update || e.Op == model.Mutate {
			assigned[body] = appendNew(assigned[body], e.Var)
		}
	}
	return firstReason(p.events(s), func(e *model.Event) *Reason {
		if e.Scope.InTeardown() {
			return checkInTeardown(e)
		}
		later := teardown[e.Scope.Instance]
		return cmp.Or(p.checkSkip(s, e), checkContext(e, later), p.checkCleanup(e, later, assigned[e.Scope.Body()]))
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

// testingMethod returns the name of the method that e calls on the instance's
// T, wherever that was kept, or "".
func testingMethod(e *model.Event) string {
	if e.Op != model.Call || model.PathOf(e.Callee) != "testing" || e.Scope.In(model.PlainSubtest) != nil && e.On != model.OnT && !isOutside(e) {
		return ""
	}
	return e.Callee.Name()
}

func (p *planner) checkSkip(s *Suite, e *model.Event) *Reason {
	if !skips(e) {
		return nil
	}
	setup := e.Scope.Body().Name
	lost := map[string][]string{"SetupTest": {"TearDownTest", "AfterTest"}, "BeforeTest": {"AfterTest"}}
	if hook := p.has(s, lost[setup]...); hook != "" {
		return because(e.Node.Pos(), "after this skip in %s, testify runs %s and the library does not; skip in the test instead", setup, hook)
	}
	return nil
}

// skips reports whether e may skip the test. A function of another module is
// judged by its name, or its package's.
func skips(e *model.Event) bool {
	if handsT(e) {
		return strings.Contains(strings.ToLower(e.Callee.Pkg().Name()+"."+e.Callee.Name()), "skip")
	}
	return model.IsSkip(testingMethod(e))
}

// handsT reports whether e gives the instance's T to a function that cannot be read.
func handsT(e *model.Event) bool {
	return e.Op == model.Hand && e.On == model.OnT && model.PathOf(e.Callee) != "" && !isAssertion(e.Callee)
}

func checkContext(e *model.Event, teardown []*model.Event) *Reason {
	if testingMethod(e) != "Context" {
		return nil
	}
	return firstReason(teardown, checkKeptContext)
}

func checkKeptContext(e *model.Event) *Reason {
	if e.Op != model.Read || e.Var == nil || !holdsContext(e.Var.Type()) {
		return nil
	}
	return because(e.Node.Pos(), "%s may come from T().Context(), which would be cancelled by the time of %s; use context.Background() for it",
		e.Var.Name(), e.Scope.Body().Name)
}

// holdsContext reports whether t is a context, or has one in a field as an
// exec.Cmd does.
func holdsContext(t types.Type) bool {
	isContext := func(t types.Type) bool { return model.IsNamed(t, "context", "Context") }
	return t != nil && (isContext(t) || slices.ContainsFunc(model.Fields(t), func(v *types.Var) bool { return isContext(v.Type()) }))
}
