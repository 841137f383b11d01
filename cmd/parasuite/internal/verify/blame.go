package verify

import (
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// A guess is a step back that takes a fault for the doing of the suite in which
// it shows. It is undone if a search finds that another suite is the cause.
type guess struct {
	suite  *subject
	fault  key
	before plan.Choice
}

// maxGuesses is how often a suite may make more tests serial before it gives up.
const maxGuesses = 6

// blame changes the plan for the faults of one run.
func (c *check) blame(r *round, faults []fault) error {
	before, bySuite := len(c.guesses), map[*subject][]fault{}
	for _, f := range faults {
		for _, s := range c.suspects(f) {
			bySuite[s] = append(bySuite[s], f)
		}
	}
	for _, s := range c.suites {
		if own := bySuite[s]; len(own) > 0 && s.overlaps() {
			c.guesses = append(c.guesses, guess{s, own[0].key(), s.Choice})
			c.stepBack(s, r, own)
		}
	}
	if len(c.guesses) > before {
		return nil
	}
	return (&search{check: c, round: r, fault: faults[0]}).run()
}

// suspects returns the suites in which f shows. The stacks of an accident tell
// more than which tests were running.
func (c *check) suspects(f fault) []*subject {
	byRoot := func(s *subject) bool { return slices.ContainsFunc(s.roots, f.mentions) }
	byType := func(s *subject) bool { return len(s.roots) > 0 && f.mentions(s.Name()) }
	suspects := filter(c.suites, func(s *subject) bool {
		return byRoot(s) || byType(s) || slices.ContainsFunc(f.tests, func(test string) bool { return slices.Contains(owners(c.suites, test), s) })
	})
	return narrow(narrow(suspects, byRoot), byType)
}

// hasCheapCure reports whether f shows in one suite, in tests that can be made serial.
func (c *check) hasCheapCure(f fault) bool {
	suspects := c.suspects(f)
	return len(suspects) == 1 && suspects[0].canSerialize(f)
}

// canSerialize reports whether to make the tests of f serial is likely to cure it.
// In one process, an accident is a sign of shared memory, which other tests may meet too.
func (s *subject) canSerialize(f fault) bool {
	methods := s.methodsOf(f)
	return (s.Mode == plan.Isolated || s.Mode == plan.Together && !f.isAccident()) && len(methods) > 0 && !slices.ContainsFunc(methods, s.isSerial)
}

func (s *subject) methodsOf(f fault) (methods []string) {
	for _, test := range f.tests {
		if _, method := s.methodIn(test); method != "" && slices.Contains(s.roots, gotest.Root(test)) {
			methods = append(methods, method)
		}
	}
	return methods
}

// stepBack takes the least step that may cure the faults which show in s.
func (c *check) stepBack(s *subject, r *round, faults []fault) {
	seen, hard := sighting{faults[0], r, s}, filter(faults, func(f fault) bool { return !s.canSerialize(f) })
	if len(hard) > 0 {
		seen.fault = hard[0]
	}
	guesses := len(filter(c.guesses, func(g guess) bool { return g.suite == s }))
	switch {
	case s.Mode == plan.Isolated && len(hard) == 0 && guesses <= maxGuesses:
		s.serializeAll(r, faults)
	case s.isBeside() && (s.Mode == plan.AsIs || c.mayBeNeighbours(s, seen)):
		if s.Alone = seen.inParallel(); len(c.suspects(seen.fault)) > 1 {
			s.Alone.Seen = "" // A directive would blame it for what may be another's doing.
		}
	case s.Mode == plan.Together && s.CanIsolate && s.isEnough(s.total-s.leastTime()):
		s.Mode, s.Why = plan.Isolated, seen.inParallel()
	case len(hard) == 0 && guesses <= maxGuesses:
		s.serializeAll(r, faults)
	default:
		s.stop(seen.inParallel())
	}
}

// serializeAll makes the tests of faults serial, and with each one its rivals.
func (s *subject) serializeAll(r *round, faults []fault) {
	var methods []string
	seen := sighting{faults[0], r, s}.inParallel().Seen
	for _, f := range faults {
		for _, method := range s.methodsOf(f) {
			own := f
			own.tests = filter(f.tests, func(test string) bool { _, m := s.methodIn(test); return m == method })
			why := sighting{own, r, s}.inParallel()
			methods = append(methods, method)
			s.serializeFor(method, f.comment(), why)
		}
	}
	for _, rivals := range s.Rivals {
		if i := slices.IndexFunc(rivals, func(test string) bool { return slices.Contains(methods, test) }); i >= 0 {
			for _, rival := range rivals {
				s.serialize(rival, s.reason(rival, rival+" may use the same port, file or database as "+rivals[i]+"; give each its own", seen))
			}
		}
	}
}

// mayBeNeighbours reports whether a test outside s may have a part in what was seen.
// A race within s may not show in every run, so a change of neighbours could seem to cure it.
func (c *check) mayBeNeighbours(s *subject, seen sighting) bool {
	others := filter(seen.round.last.Tests, func(t *gotest.Test) bool { return t.Parent == nil && !slices.Contains(s.roots, t.Name) })
	if seen.kind == raced {
		return len(c.suspects(seen.fault)) > 1 || slices.ContainsFunc(others, func(t *gotest.Test) bool { return seen.mentions(t.Name) })
	}
	return seen.objectsToParallel() || slices.ContainsFunc(others, func(t *gotest.Test) bool { return ranBeside(seen.round.last, t, seen.fault) })
}

// ranBeside reports whether t was running at some time when a test of f was.
func ranBeside(run *gotest.Run, t *gotest.Test, f fault) bool {
	return slices.ContainsFunc(run.Tests, func(victim *gotest.Test) bool {
		differs := slices.Contains(f.tests, victim.Name) && (f.isAccident() || victim.Result != f.was)
		return differs && began(t).Before(victim.End) && began(victim).Before(t.End)
	})
}
