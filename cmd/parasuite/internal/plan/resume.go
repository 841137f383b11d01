package plan

import (
	"go/ast"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// resumedTests says whether parallel tests would notice that their parent's
// teardown hooks now run after them. Testify runs those before they resume.
type resumedTests struct {
	facts *facts.Facts
	suite []*model.Event

	// related is all that has to do with the hooks, which are the same for
	// every test and for every subtest.
	related [model.SubtestLevel + 1]*facts.Flow
}

func (r *resumedTests) check(l *level) *Reason {
	var paused []*model.Event
	for _, child := range children(l.test) {
		if child.Pause != nil {
			paused = append(paused, child.AllEvents()...)
		}
	}
	switch {
	case len(paused) == 0:
		return nil
	case l.isSuite():
		// That TearDownSuite waits for parallel methods is the point of moving.
		// Only what would hang is a reason to leave them.
		return r.checkWaits(l, paused)
	}
	if reason := r.checkVariables(l, paused); reason != nil {
		return reason
	}
	return firstReason(slices.Concat(paused, l.teardown), func(e *model.Event) *Reason {
		if !r.facts.Reaches(e.Callee, changesProcess) && !r.facts.CallsT(e, facts.SetProcess) {
			return nil
		}
		return becauseResumed(e.Node, "may share this change to the process with", l)
	})
}

var changesProcess = facts.FuncGoal(facts.ChangesProcess)

func (r *resumedTests) relatedTo(l *level) *facts.Flow {
	depth := l.test.Instance.Level
	if r.related[depth] == nil {
		r.related[depth] = r.facts.RelatedFlow(l.teardown, model.Functions(r.suite))
	}
	return r.related[depth]
}

func (r *resumedTests) checkWaits(l *level, paused []*model.Event) *Reason {
	return firstReason(model.Functions(paused), func(scope *model.Scope) *Reason {
		if wait := r.relatedTo(l).FirstWait(scope); wait != nil {
			return becauseResumed(wait, "may wait here for", l)
		}
		return nil
	})
}

// checkVariables does not ask whether either side changes what both use.
func (r *resumedTests) checkVariables(l *level, paused []*model.Event) *Reason {
	related := r.relatedTo(l)
	for _, scope := range model.Functions(paused) {
		for id := range model.All[*ast.Ident](model.Body(scope.Func)) {
			if v := facts.Variable(scope.Pkg.Info, id); v != nil && v.Name() != "_" && related.Holds(v) {
				return becauseResumed(id, "may share "+v.Name()+" with", l)
			}
		}
	}
	for _, e := range paused {
		if vars := r.facts.PackageVars(e); slices.ContainsFunc(vars, related.Holds) {
			return becauseResumed(e.Node, "may share "+vars[slices.IndexFunc(vars, related.Holds)].Name()+" with", l)
		}
	}
	return nil
}

func becauseResumed(at ast.Node, relation string, l *level) *Reason {
	return because(at.Pos(), "a parallel test %s %s, which would now run after it and not before; remove the call of Parallel, or do that work in a defer",
		relation, l.hook())
}
