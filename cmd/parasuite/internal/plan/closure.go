package plan

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkStored finds closures that use the instance that made them, and may run
// during another test. In testify they would see that test through it.
func (p callbacks) checkStored(s *Suite) *Reason {
	events := p.events(s)
	last, kept, logs := lastBelow(events), keptInG(s, events), onlyLogging(events)
	for i, e := range events {
		stored := storedScope(e)
		if stored == nil {
			continue
		}
		level, pos := stored.Instance.Level, stored.Site.Pos()
		if usesTest(e) && !logs[e.Node] && i < last[stored.Instance] {
			reason := because(pos, "this function may run during a later %s, but would report to the %s that made it; let it record what it sees, and assert on that",
				levelNames[min(level+1, model.SubtestLevel)], levelNames[level])
			if level != model.TestLevel {
				return reason
			}
			return blameRow(reason, events, func(again *model.Event) bool { return again.Node == e.Node })
		}
		if level != model.SuiteLevel && (usesTest(e) || isAccess(e) && !s.family.shares(e.Var)) && kept[stored.Site] {
			return because(pos, "this function outlives the %s that made it, whose instance it would go on using; let it use only local variables, and assert on what it records there", levelNames[level])
		}
	}
	return nil
}

// onlyLogging returns the calls s.T() in s.T().Log(…). It changes no result that
// such a line goes to a test above the running one.
func onlyLogging(events []*model.Event) map[ast.Node]bool {
	calls := map[ast.Node]bool{}
	for _, e := range events {
		if method := e.Method(model.OnT); method == "Log" || method == "Logf" {
			calls[model.Receiver(e.Node)] = true
		}
	}
	return calls
}

// keptInG returns all the nodes of the values that events assign to G.
func keptInG(s *Suite, events []*model.Event) map[ast.Node]bool {
	kept := map[ast.Node]bool{}
	for _, e := range events {
		if e.Op == model.Write && e.Value != nil && !kept[e.Value] && s.family.shares(e.Var) {
			for node := range ast.Preorder(e.Value) {
				kept[node] = true
			}
		}
	}
	return kept
}

// lastBelow returns, for each instance, the index of its children's last event.
func lastBelow(events []*model.Event) map[*model.Instance]int {
	last := map[*model.Instance]int{}
	for i, e := range events {
		last[e.Scope.Instance.Parent] = i
	}
	return last
}

// planClosures passes the running instance to the closures that are called,
// where the one that they captured would not do.
func (p callbacks) planClosures(s *Suite) *Reason {
	deepest := map[*types.Var]model.Level{} // at which each field is written
	for _, e := range p.events(s) {
		if isWrite(e) && !s.family.shares(e.Var) {
			deepest[e.Var] = max(deepest[e.Var], e.Scope.Instance.Level)
		}
	}
	return firstReason(p.events(s), func(e *model.Event) *Reason {
		stale := isAccess(e) && deepest[e.Var] > min(e.Instance.Level, model.TestLevel)
		if e.Instance != e.Scope.Instance && (usesTest(e) || stale) {
			return p.threadAround(s.family, e)
		}
		return nil
	})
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

// runsLater reports whether e happens later than its place in the trace.
func runsLater(e *model.Event) bool {
	return storedScope(e) != nil || e.Scope.In(model.Deferred) != nil || e.Scope.In(model.Cleanup) != nil
}

// threadAround passes the running instance to the closures that lead to e.
func (p callbacks) threadAround(f *Family, e *model.Event) *Reason {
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
