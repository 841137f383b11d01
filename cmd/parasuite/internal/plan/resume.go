package plan

import (
	"cmp"
	"go/ast"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkResumed finds a parallel subtest that depends on its parent's teardown
// hooks. Testify runs those before the subtest resumes, and the library after
// it has ended.
func (p *planner) checkResumed(l *level) *Reason {
	parent := l.teardown[0].Test
	var paused []*model.Event // the events of the children that pause
	for _, child := range parent.Children {
		if child.Pause != nil {
			paused = append(paused, child.AllEvents()...)
		}
	}
	if len(paused) == 0 {
		return nil
	}
	// For parallel test methods, that TearDownSuite now waits is the point of
	// moving. Only what would hang is a reason to leave them.
	if parent.Parent == nil {
		return p.checkWaits(l, paused, false)
	}
	return cmp.Or(p.checkWaits(l, paused, true), p.checkResumedUses(l, parent, paused))
}

func (p *planner) checkWaits(l *level, paused []*model.Event, deep bool) *Reason {
	signals := p.facts.SignalFlow(l.teardown, l.scopes)
	return firstReason(model.Functions(paused), func(scope *model.Scope) *Reason {
		if wait := p.facts.FirstWait(signals, scope, deep); wait != nil {
			return becauseResumed(wait, "may wait here for", l.teardown[0].Scope.Body().Name)
		}
		return nil
	})
}

// checkResumedUses finds a variable, or state of the process, that both use and
// either changes.
func (p *planner) checkResumedUses(l *level, parent *model.T, paused []*model.Event) *Reason {
	return firstReason(paused, func(e *model.Event) *Reason {
		child := e.Test.Nearest(func(t *model.T) bool { return t.Parent == parent })
		if e.Index < child.Pause.Index && !runsLater(e) {
			return nil
		}
		v, hook := p.sharedWithTeardown(l, e, func(later *model.Event) bool { return p.facts.Changes(e) || p.facts.Changes(later) })
		if v != nil {
			return becauseResumed(e.Node, "shares "+v.Name()+" with", hook)
		}
		return firstReason(l.teardown, func(later *model.Event) *Reason {
			if !p.noticesChange(e, later) && !p.noticesChange(later, e) {
				return nil
			}
			return becauseResumed(e.Node, "shares the process's state with", later.Scope.Body().Name)
		})
	})
}

func becauseResumed(at ast.Node, relation string, hook string) *Reason {
	return because(at.Pos(), "a parallel test %s %s, which would now run after it and not before; remove the call of Parallel, or do that work in a defer",
		relation, hook)
}
