package verify

import (
	"slices"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// This file decides whether a process for each test is worth its cost. It first goes by
// the best that the baseline allows. Then a run with the entry functions [onHold]
// shows how long each suite takes, and the next one how well the suites overlap.

// leastSavedByIsolation is what a suite must save, besides a fifth of its time.
const leastSavedByIsolation = 500 * time.Millisecond

func (s *subject) isEnough(saved time.Duration) bool {
	return saved >= max(leastSavedByIsolation, s.total/5)
}

// isIsolatedHere reports whether the plan isolates s, and this package runs its tests.
func (s *subject) isIsolatedHere() bool {
	return s.Mode == plan.Isolated && !s.isLeft() && len(s.times) > 0
}

func (s *subject) needsTiming() bool { return s.isIsolatedHere() && s.timedMode != plan.Isolated }

// timeSuites learns from a clean run of the plan.
func (c *check) timeSuites(run *gotest.Run) {
	if slices.ContainsFunc(c.suites, (*subject).needsTiming) {
		for _, s := range c.suites {
			s.timedMode, s.timeAlone = s.Mode, timeIn(run, s)
		}
		return
	}
	beside := filter(c.suites, (*subject).isBeside)
	var inTurn, shareable, longest time.Duration
	for _, s := range beside {
		inTurn, shareable, longest = inTurn+s.plannedTime(), shareable+s.shareableTime(), max(longest, s.shareableTime())
	}
	if saved, planned := inTurn-timeIn(run, beside...), shareable-longest; planned > 0 {
		c.overlap = min(1, max(0, saved.Seconds()/planned.Seconds()))
	}
}

// judgeIsolation takes isolation back where it saves too little. That can
// lessen what another suite saves, so it starts over after each one.
func (c *check) judgeIsolation() {
	i := slices.IndexFunc(c.suites, func(s *subject) bool { return s.isIsolatedHere() && !c.isolationPays(s) })
	if i >= 0 {
		s := c.suites[i]
		why := *s.Why
		why.Text += " (a process for each test would save too little)"
		s.Mode, s.Why, s.Untried, s.CanIsolate = plan.AsIs, &why, plan.AsIs, false
		c.judgeIsolation()
	}
}

// isolationPays adds up what s saves because its tests overlap, and because it
// runs beside other suites. If the latter alone is a gain, the size of s does not matter.
func (c *check) isolationPays(s *subject) bool {
	if s.needsTiming() && s.total > leastSavedByIsolation && slices.ContainsFunc(c.baseline.Failures(), s.isMethod) {
		return true // Decide once it is timed: that test may be flaky, and much quicker when it passes.
	}
	shared := c.timeShared(s)
	saved := s.total - s.plannedTime() + shared
	return s.isEnough(saved) || min(saved, shared) >= leastSavedByIsolation
}

// timeShared returns for how long s runs beside other suites, if only isolation
// lets it. That is never more than the suite took before, so that the cost of its
// processes always counts against it.
func (c *check) timeShared(s *subject) time.Duration {
	var shared time.Duration
	for _, other := range filter(c.suites, (*subject).isBeside) {
		if s.NeedsIsolationToBeBeside() && !slices.Equal(other.roots, s.roots) {
			shared = max(shared, min(s.total, s.shareableTime(), other.shareableTime()))
		}
	}
	return time.Duration(c.overlap * float64(shared))
}

// shareableTime returns the planned time of s, less that of its serial tests.
func (s *subject) shareableTime() time.Duration {
	if s.Mode == plan.AsIs && !s.Parallel {
		return s.total
	}
	serial, _ := s.split()
	return s.plannedTime() - serial
}

// plannedTime returns how long the tests of s should take under the plan, with no suite beside it.
func (s *subject) plannedTime() time.Duration {
	switch s.Mode {
	case plan.AsIs:
		return s.total
	case s.timedMode:
		return max(s.leastTime(), s.timeAlone)
	}
	return s.leastTime()
}
