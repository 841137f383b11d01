package plan

import (
	"cmp"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A level is what one instance does, before its teardown hooks and in them.
type level struct {
	body, teardown []*model.Event
	scopes         []*model.Scope // the functions that run before them, its subtests' too
	pointers       fieldPointers  // those of the whole suite
}

// checkLifecycle finds code that depends on one of the ways in which the
// library orders teardown differently.
func (p *planner) checkLifecycle(s *Suite) *Reason {
	pointers := p.fieldPointers(s)
	return firstReason(levels(p.events(s)), func(l *level) *Reason {
		if l.pointers = pointers; len(l.teardown) == 0 {
			return nil
		}
		return cmp.Or(
			firstReason(l.body, func(e *model.Event) *Reason { return p.checkSkip(s, e) }),
			p.checkContexts(l),
			p.checkCleanups(l),
			p.checkCleanups(l.betweenHooks()),
			p.checkCleanups(l.beforeStats()),
			p.checkResumed(l),
			firstReason(l.teardown, p.checkInTeardown),
		)
	})
}

func levels(events []*model.Event) (all []*level) {
	of := map[*model.Instance]*level{}
	for _, e := range events {
		for inst := e.Scope.Instance; inst != nil; inst = inst.Parent {
			if of[inst] == nil {
				of[inst] = new(level)
				all = append(all, of[inst])
			}
			of[inst].add(e, inst == e.Scope.Instance)
		}
	}
	return all
}

// add notes an event that is l's own, or one of its subtests'.
func (l *level) add(e *model.Event, own bool) {
	if own && e.Scope.InTeardown() {
		l.teardown = append(l.teardown, e)
		return
	}
	if own {
		l.body = append(l.body, e)
	}
	if e.Op == model.Enter && e.Scope.Func != nil {
		l.scopes = append(l.scopes, e.Scope)
	}
}

// betweenHooks returns l as its second teardown hook sees it: the first one is
// the body, whose cleanups come sooner too.
func (l *level) betweenHooks() *level {
	second := slices.IndexFunc(l.teardown, func(e *model.Event) bool { return e.Scope.Body().Name != l.teardown[0].Scope.Body().Name })
	if second < 0 {
		return &level{}
	}
	first := l.teardown[:second]
	return &level{first, l.teardown[second:], slices.Concat(l.scopes, model.Functions(first)), l.pointers}
}

// beforeStats returns l as HandleStats sees it, which follows the cleanups of
// SetupSuite too.
func (l *level) beforeStats() *level {
	stats := slices.IndexFunc(l.teardown, inStats)
	if stats <= 0 { // there is none, or l is that already
		return &level{}
	}
	return &level{l.body, l.teardown[stats:], l.scopes, l.pointers}
}

func inStats(e *model.Event) bool { return e.Scope.Body().Name == "HandleStats" }

func (p *planner) checkInTeardown(e *model.Event) *Reason {
	switch hook := e.Scope.Body().Name; {
	case p.facts.CallsT(e, facts.Context):
		return because(e.Node.Pos(), "T().Context() would be cancelled by the time of %s; use context.Background(), and s.CleanupContext() once migrated", hook)
	case e.Method(model.OnT, model.OnSuite) == "Run":
		return because(e.Node.Pos(), "%s runs a subtest, which Go refuses during cleanup; run it from the test", hook)
	}
	return nil
}

func (p *planner) checkSkip(s *Suite, e *model.Event) *Reason {
	setup := e.Scope.Body().Name
	lost := map[string][]string{"SetupTest": {"TearDownTest", "AfterTest"}, "BeforeTest": {"AfterTest"}}
	if hook := p.has(s, lost[setup]...); hook != "" && p.facts.MaySkip(e) {
		return because(e.Node.Pos(), "after this skip in %s, testify runs %s and the library does not; skip in the test instead", setup, hook)
	}
	return nil
}
