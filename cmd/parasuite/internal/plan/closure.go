package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkEscapes requires every use of the instance to be in sight.
func (p *planner) checkEscapes(s *Suite) *Reason {
	return firstReason(p.events(s), func(e *model.Event) *Reason {
		switch {
		case e.Op == model.Escape && !isHarmless(e):
			return because(e.Node.Pos(), "the suite's instance is kept or replaced here, where it cannot be followed, and each test will have its own; pass s.T() or the fields that are needed")
		case isWrite(e) && e.On == model.OnField && e.Op != model.Borrow && onCopy(e):
			return because(e.Node.Pos(), "this writes to a copy of the suite; make the receiver a pointer")
		}
		return nil
	})
}

// isHarmless reports whether an escape only takes a new value to Run.
func isHarmless(e *model.Event) bool {
	if e.Scope.Kind != model.Outside {
		return false
	}
	if e.Callee != nil {
		return model.LibraryOf(e.Callee) != ""
	}
	for node := range ast.Preorder(e.Scope.Func) {
		if ret, ok := node.(*ast.ReturnStmt); ok && slices.Contains(ret.Results, e.Node.(ast.Expr)) {
			return true
		}
	}
	_, isVar := e.Node.(*ast.Ident)
	return isVar && e.Scope.Pkg.Info.Defs[e.Node.(*ast.Ident)] != nil
}

func onCopy(e *model.Event) bool {
	v := model.RootVar(e.Scope.Pkg.Info, e.Node.(ast.Expr))
	return v != nil && v.Kind() != types.LocalVar && !model.IsReference(v.Type())
}

// planClosures deals with closures that run in one test but hold the instance
// of another. In testify they would see the running test through it.
func (p *planner) planClosures(s *Suite) *Reason {
	events := p.events(s)
	lastStart, subtestWrites := map[*model.Instance]int{}, map[*types.Var]bool{}
	for i, e := range events {
		if inst := e.Scope.Instance; inst.Parent != nil {
			lastStart[inst.Parent] = i
			subtestWrites[e.Var] = subtestWrites[e.Var] || inst.Level == model.SubtestLevel && isWrite(e)
		}
	}
	for i, e := range events {
		if stored := storedScope(e); stored != nil && usesTest(e) && i < lastStart[stored.Instance] {
			return because(stored.Site.Pos(), "this function may run during a later %s, but would report to the %s that made it; let it record what it sees, and assert on that",
				levelNames[min(stored.Instance.Level+1, model.SubtestLevel)], levelNames[stored.Instance.Level])
		}
		if e.Instance != e.Scope.Instance && (usesTest(e) || isAccess(e) && subtestWrites[e.Var] && !s.family.shares(e.Var)) {
			if reason := p.threadAround(s.family, e); reason != nil {
				return reason
			}
		}
	}
	return nil
}

var levelNames = [...]string{model.SuiteLevel: "suite", model.TestLevel: "test", model.SubtestLevel: "subtest"}

// usesTest reports whether e asks the instance which test is running.
func usesTest(e *model.Event) bool { return e.Op == model.Select || e.Method(model.OnSuite) != "" }

// storedScope returns the closure or goroutine that e is part of, if it may
// run at any time.
func storedScope(e *model.Event) *model.Scope {
	if scope := e.Scope.In(model.Stored); scope != nil {
		return scope
	}
	return e.Scope.In(model.Goroutine)
}

// threadAround passes the running instance to the closures that lead to e.
func (p *planner) threadAround(f *Family, e *model.Event) *Reason {
	var slots []*model.Slot
	for scope := e.Scope; scope != nil && scope.Instance != e.Instance; scope = scope.Parent {
		if scope.Slot != nil {
			slots = append(slots, scope.Slot)
		}
	}
	if len(slots) == 0 {
		return because(e.Node.Pos(), "this reaches the suite through a second name, which would still mean the test inside its subtest; use the receiver")
	}
	return firstReason(slots, func(slot *model.Slot) *Reason { return p.thread(f, slot) })
}
