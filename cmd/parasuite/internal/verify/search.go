package verify

import (
	"slices"
	"sort"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// A search finds by experiment the cause of a fault that shows in a plain test,
// in TestMain, or in a suite that is as sequential as it was.
type search struct {
	check *check
	round *round
	fault fault
	err   error
}

// A step changes the plan.
type step struct {
	suite *subject // nil for the whole package
	take  func()
}

func (e *search) run() error {
	defer func(name string) { e.round.name = name }(e.round.name)
	e.round.name += ", in search of a cause"
	bystanders := e.bystanders()
	if !e.showsWith(nil) {
		e.concede(bystanders)
		return e.err
	}
	c := e.check
	for _, steps := range [][]step{e.fewerSlots(), e.alone(c.suites), e.sequential()} {
		if cure := e.bisect(steps); cure != nil {
			e.apply(*cure)
			return e.err
		}
	}
	// To leave a suite is the worst outcome, so a fault that comes and goes must not decide that.
	if cure := e.bisect(e.left()); cure != nil && e.showsWith(nil) {
		e.apply(*cure)
	} else if e.err == nil {
		e.dismiss()
	}
	return e.err
}

// concede deals with a fault that has shown only once. If its tests had new
// neighbours then, those are a likely cause.
func (e *search) concede(bystanders []*subject) {
	steps := e.alone(bystanders)
	if len(steps) == 0 && slices.ContainsFunc(e.check.baseline.Tests, func(t *gotest.Test) bool { return t.Parallel() && slices.Contains(e.fault.tests, t.Name) }) {
		steps = e.fewerSlots()
	}
	for _, st := range steps {
		if st.take(); st.suite != nil {
			st.suite.Alone.Seen = "" // Nothing has been shown that a directive could record.
		}
	}
	if len(steps) == 0 {
		e.dismiss()
	}
}

// bystanders returns the suites that the plan has put beside the tests of the fault.
func (e *search) bystanders() []*subject {
	return filter(e.check.suites, func(s *subject) bool {
		return s.isBeside() && slices.ContainsFunc(e.round.last.Tests, func(t *gotest.Test) bool {
			return slices.Contains(s.roots, t.Name) && ranBeside(e.round.last, t, e.fault)
		})
	})
}

// dismiss notes that the fault does not follow from the plan, and ignores it from now on.
func (e *search) dismiss() {
	r, f := e.round, e.fault
	if r.known[f.key()] = true; f.kind == hung || f.kind == crashed {
		r.exclude([]fault{f})
	} else if len(f.tests) > 0 && f.kind != raced {
		above := prefixes(f.tests[0])
		for _, name := range above[:len(above)-1] {
			r.results[name] = varies
		}
	}
	e.check.notes = append(e.check.notes, sighting{f, r, nil}.String()+"; no suite was found to cause that, so it is not checked")
}

func (e *search) fewerSlots() []step {
	if e.check.slots() == 0 {
		return nil
	}
	return []step{{take: func() { e.check.wantsSlots = false }}}
}

func (e *search) alone(suites []*subject) []step {
	return e.steps(filter(suites, (*subject).isBeside), func(s *subject, seen sighting) { s.Alone = seen.inParallel() })
}

func (e *search) sequential() []step {
	if !slices.ContainsFunc(e.check.suites, func(s *subject) bool { return s.Mode != plan.AsIs }) {
		return nil
	}
	return e.steps(filter(e.check.suites, (*subject).overlaps), func(s *subject, seen sighting) { s.stop(seen.inParallel()) })
}

func (e *search) left() []step {
	moves := func(s *subject) bool { return s.family.Moves() }
	return e.steps(filter(e.check.suites, moves), func(s *subject, seen sighting) {
		s.family.Left = seen.onceMigrated()
		plan.Settle(e.check.job.Families)
	})
}

func (e *search) steps(suites []*subject, take func(*subject, sighting)) (steps []step) {
	for _, s := range suites {
		steps = append(steps, step{s, func() { take(s, sighting{e.fault, e.round, s}) }})
	}
	return steps
}

// bisect returns one of steps without which the fault stays, or nil if all of
// them together do not remove it. It tries the suite in which the fault shows first.
func (e *search) bisect(steps []step) *step {
	suspects := e.check.suspects(e.fault)
	own := filter(steps, func(st step) bool { return slices.Contains(suspects, st.suite) })
	if len(own) == 1 && len(steps) > 1 && !e.showsWith(own) {
		return &own[0]
	}
	if len(steps) == 0 || e.showsWith(steps) {
		return nil
	}
	return &steps[sort.Search(len(steps)-1, func(i int) bool { return e.showsWith(steps[i+1:]) })]
}

// showsWith runs the round with steps on trial, to see whether the fault stays.
func (e *search) showsWith(steps []step) bool {
	if e.err != nil {
		return false
	}
	c := e.check
	restore, wantsSlots := plan.Snapshot(c.job.Families), c.wantsSlots
	for _, st := range steps {
		st.take()
	}
	var faults []fault
	faults, e.err = c.faults(e.round)
	restore()
	c.wantsSlots = wantsSlots
	return slices.ContainsFunc(faults, func(f fault) bool { return f.key() == e.fault.key() })
}

// apply takes a step for good, and takes back what other suites gave up for the same fault.
func (e *search) apply(cure step) {
	c := e.check
	innocent := func(g guess) bool { return g.fault == e.fault.key() && g.suite != cure.suite }
	for _, g := range slices.Backward(filter(c.guesses, innocent)) {
		g.suite.Choice = g.before
	}
	c.guesses = slices.DeleteFunc(c.guesses, innocent)
	cure.take()
}
