package plan

import (
	"cmp"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// teardowns says whether teardown hooks, and what follows a call of Run, keep their order.
type teardowns struct{ *codebase }

// A level is one run of a suite, a test or a subtest whose teardown hooks do something.
//
// With Options.TearDownFirst the library calls those hooks when testify does, so
// nothing has to be proved about them. The exception is a level with a child that
// calls Parallel. Testify calls the hooks while that child is paused, but the
// library waits for it, and calls them from a cleanup.
type level struct {
	facts          *facts.Facts
	test           *model.T
	body, teardown []*model.Event // its own events, before the hooks and in them
}

// levels returns the levels of s, parents first.
func (p teardowns) levels(s *Suite) (all []*level) {
	of := map[*model.Instance]*level{}
	for _, e := range p.events(s) {
		inst := e.Scope.Instance
		if of[inst] == nil {
			of[inst] = &level{facts: p.facts}
			all = append(all, of[inst])
		}
		if l := of[inst]; !e.Scope.InTeardown() {
			l.body = append(l.body, e)
		} else if len(model.Body(e.Scope.Body().Func).List) > 0 {
			l.teardown, l.test = append(l.teardown, e), cmp.Or(l.test, e.Test)
		}
	}
	return slices.DeleteFunc(all, func(l *level) bool { return len(l.teardown) == 0 })
}

// planTeardown gives s testify's order of teardown if it has any teardown, and
// looks at the levels at which the library cannot keep that order.
func (p teardowns) planTeardown(s *Suite) *Reason {
	levels, resumed := p.levels(s), resumedTests{facts: p.facts, suite: p.events(s)}
	s.TearDownFirst = s.TearDownFirst || len(levels) > 0
	return firstReason(levels, func(l *level) *Reason {
		if !l.waits() {
			return nil
		}
		if reason := cmp.Or(l.checkInCleanup(), resumed.check(l)); reason != nil || !l.isSuite() {
			return reason
		}
		return p.planTails(s, l.hook())
	})
}

// checkParallelTeardown requires that the suite's own teardown hooks could wait
// for parallel tests.
func (p teardowns) checkParallelTeardown(s *Suite) *Reason {
	if levels := p.levels(s); s.TearDownFirst && len(levels) > 0 && levels[0].isSuite() {
		return levels[0].checkInCleanup()
	}
	return nil
}

func (l *level) isSuite() bool { return l.test.Parent == nil }

// hook returns the name of the first teardown hook.
func (l *level) hook() string { return l.teardown[0].Scope.Body().Name }

// waits reports whether a child of l may pause.
func (l *level) waits() bool { return hasPausingChild(l.facts, l.test) }

func hasPausingChild(x *facts.Facts, t *model.T) bool {
	startsUnseen := func(e *model.Event) bool { return !isOutside(e) && (pausesUnseen(x, e) || runsSuite(e)) }
	return slices.ContainsFunc(t.Events, startsUnseen) || slices.ContainsFunc(children(t), func(child *model.T) bool {
		return child.Pause != nil || slices.ContainsFunc(child.Events, func(e *model.Event) bool { return pausesUnseen(x, e) })
	})
}

// children leaves out the subtests of an entry function, which hold the suite
// and are no part of it.
func children(t *model.T) []*model.T {
	return slices.DeleteFunc(slices.Clone(t.Children), func(child *model.T) bool {
		return child.Caller != nil && child.Caller.Body().Kind == model.Outside
	})
}

// pausesUnseen reports whether e may call Parallel on a T that the trace has lost sight of.
func pausesUnseen(x *facts.Facts, e *model.Event) bool {
	return e.Op == model.Call && e.On < model.OnSuite && x.Reaches(e.Callee, facts.Parallel.Goal)
}

func runsSuite(e *model.Event) bool {
	return e.Op == model.Call && model.LibraryOf(e.Callee) != "" && e.Callee.Name() == "Run" && !model.StartsSubtest(e.Callee)
}

// checkInCleanup finds what the hooks could not do from a cleanup: start a
// subtest, or use the level's context. Where a context goes is not followed.
func (l *level) checkInCleanup() *Reason {
	for _, e := range l.teardown {
		if e.Method(model.OnSuite) == "Run" || l.facts.CallsT(e, facts.Run) || runsSuite(e) {
			return because(e.Node.Pos(), "%s would wait for parallel tests, after which Go refuses this subtest; run it from a test", e.Scope.Body().Name)
		}
	}
	for _, e := range slices.Concat(l.teardown, l.body) {
		if l.facts.CallsT(e, facts.Context) {
			return because(e.Node.Pos(), "%s would wait for parallel tests, and find this context cancelled; use context.Background()", l.hook())
		}
	}
	return nil
}
