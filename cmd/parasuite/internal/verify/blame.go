package verify

import (
	"slices"
	"sort"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// A step holds a suite down to a level, for a fault.
//
// A step is at first a guess: that a fault is the doing of the suite in which it
// shows. The guess is taken back if another suspect of the same fault turns out
// to fail alone, or if the fault outlasts every level of the suite. Then a search
// among all suites finds the one that causes it.
type step struct {
	suite  *subject
	to     level
	fault  *fault
	round  *round
	proven bool // by a search
}

// apply makes the plan what the steps say, and those on trial. A suite with no
// checked test is not parallel in any case.
func (c *check) apply(trial []step) {
	c.restore()
	for _, s := range c.suites {
		if doubts, checked := c.doubts(s); checked == 0 && len(doubts) > 0 {
			lower(s, moved, "", uncheckedReason(doubts[0]))
		}
	}
	// The lowest step of a suite gives the reason for all.
	steps := slices.Concat(c.steps, trial)
	slices.SortStableFunc(steps, func(a, b step) int { return int(a.to - b.to) })
	for _, st := range steps {
		lower(st.suite, st.to, st.suite.method(st.test()), st.reason())
	}
}

// blame adds steps for the faults of one run.
func (c *check) blame(r *round, faults []fault) error {
	var steps []step
	for _, f := range faults {
		guesses := c.guess(r, &f)
		if len(guesses) == 1 {
			c.acquitOthers(guesses[0].suite)
		}
		steps = append(steps, guesses...)
	}
	if c.steps = append(c.steps, steps...); len(steps) > 0 {
		return nil
	}
	return c.search(r, &faults[0])
}

// guess returns a step for each of the most parallel suspects of f.
func (c *check) guess(r *round, f *fault) (steps []step) {
	suspects, highest := c.suspects(f), unchanged
	for _, s := range suspects {
		highest = max(highest, s.level())
	}
	suspects = filter(suspects, func(s *subject) bool { return s.level() == highest })
	if highest == unchanged || highest == moved && len(suspects) > 1 || c.searched[f.key()] && !f.isAccident() {
		return nil
	}
	for _, s := range suspects {
		steps = append(steps, step{suite: s, to: highest - 1, fault: f, round: r})
	}
	if highest == beside && len(suspects) == 1 && (c.racesWithItself(suspects[0], f) || f.hadNoNeighbour(r.last)) {
		steps[0].to = moved
	}
	return steps
}

// suspects returns the suites in which f shows. The stacks of an accident tell
// more than which tests were running.
func (c *check) suspects(f *fault) []*subject {
	byRoot := func(s *subject) bool { return slices.ContainsFunc(s.roots, f.mentions) }
	byType := func(s *subject) bool { return len(s.roots) > 0 && f.mentions(s.name) }
	suspects := filter(c.suites, func(s *subject) bool {
		return byRoot(s) || byType(s) || slices.ContainsFunc(f.tests, func(test string) bool { return slices.Contains(owners(c.suites, test), s) })
	})
	return narrow(narrow(suspects, byRoot), byType)
}

// racesWithItself reports whether f is a race that no test outside s has a part
// in. It may not show in every run, so a mere change of neighbours could seem to cure it.
func (c *check) racesWithItself(s *subject, f *fault) bool {
	return f.kind == raced && !slices.ContainsFunc(c.roots(), func(root string) bool { return !slices.Contains(s.roots, root) && f.mentions(root) })
}

// hadNoNeighbour reports whether no other top-level test ran from the start to
// the end of one in which f shows. Then a parallel entry function made no
// difference, unless package testing itself objects to it.
func (f fault) hadNoNeighbour(run *gotest.Run) bool {
	roots := filter(run.Tests, func(t *gotest.Test) bool { return t.Parent == nil })
	return !strings.Contains(f.output, "t.Parallel") && slices.ContainsFunc(roots, func(own *gotest.Test) bool {
		return own.Result != gotest.Pass && slices.ContainsFunc(f.tests, func(test string) bool { return gotest.Root(test) == own.Name }) &&
			!slices.ContainsFunc(roots, func(other *gotest.Test) bool { return other != own && overlap(own, other) })
	})
}

func overlap(a, b *gotest.Test) bool { return a.Start.Before(b.End) && b.Start.Before(a.End) }

// acquitOthers takes back the steps of those that were suspected along with culprit.
func (c *check) acquitOthers(culprit *subject) {
	own := filter(c.steps, func(st step) bool { return st.suite == culprit })
	c.steps = filter(c.steps, func(st step) bool {
		return st.suite == culprit || !slices.ContainsFunc(own, func(o step) bool { return o.fault == st.fault })
	})
}

// search finds the cause of f by experiment.
func (c *check) search(r *round, f *fault) error {
	bystanders := c.runningBeside(r.last, f)
	if !c.searched[f.key()] {
		suspects := c.suspects(f)
		c.steps = filter(c.steps, func(st step) bool {
			return st.proven || st.fault.key() != f.key() || !slices.Contains(suspects, st.suite)
		})
		c.searched[f.key()] = true
	}
	e := experiment{check: c, round: r, fault: f}
	var steps []step
	if e.shows(nil) {
		steps = e.bisect()
	} else {
		steps = e.steps(bystanders, parallel)
	}
	if c.steps = append(c.steps, steps...); len(steps) == 0 && e.err == nil {
		c.dismiss(r, f)
	}
	return e.err
}

// runningBeside returns the suites that the plan has put beside the tests of f.
func (c *check) runningBeside(run *gotest.Run, f *fault) []*subject {
	victims := filter(run.Tests, func(t *gotest.Test) bool { return slices.Contains(f.tests, t.Name) })
	return filter(c.suites, func(s *subject) bool {
		return s.level() == beside && slices.ContainsFunc(run.Tests, func(t *gotest.Test) bool {
			return slices.Contains(s.roots, t.Name) && slices.ContainsFunc(victims, func(v *gotest.Test) bool {
				return t.Resume.Before(v.End) && v.Start.Before(t.End)
			})
		})
	})
}

// dismiss notes that f does not follow from the plan, and ignores it from now on.
func (c *check) dismiss(r *round, f *fault) {
	if r.known[f.key()] = true; f.isAccident() {
		r.exclude([]fault{*f})
	} else if len(f.tests) > 0 {
		for _, name := range prefixes(f.tests[0]) {
			if name != "" {
				r.results[name] = varies
			}
		}
	}
	c.notes = append(c.notes, dismissal(step{suite: &subject{}, fault: f, round: r}))
}

// An experiment runs a round with steps on trial, to see whether a fault stays.
type experiment struct {
	check *check
	round *round
	fault *fault
	err   error
}

func (e *experiment) shows(trial []step) bool {
	if e.err != nil {
		return false
	}
	e.check.apply(trial)
	defer e.check.apply(nil)
	var faults []fault
	faults, e.err = e.check.faults(e.round)
	return slices.ContainsFunc(faults, func(f fault) bool { return f.key() == e.fault.key() })
}

// bisect finds the highest level to which lowering all suites removes the fault,
// and then the first suite that must be among them.
func (e *experiment) bisect() []step {
	for to := beside - 1; to >= unchanged; to-- {
		all := e.steps(filter(e.check.suites, func(s *subject) bool { return s.level() > to }), to)
		if len(all) > 0 && !e.shows(all) {
			i := sort.Search(len(all)-1, func(i int) bool { return e.shows(all[i+1:]) })
			return all[i : i+1]
		}
	}
	return nil
}

func (e *experiment) steps(suites []*subject, to level) (steps []step) {
	for _, s := range suites {
		steps = append(steps, step{s, to, e.fault, e.round, true})
	}
	return steps
}
