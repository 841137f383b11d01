package verify

import (
	"slices"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// This file decides whether a process for each test is worth its cost. Until a
// run has timed the isolated suite, it goes by the best that the baseline allows.

// leastSavedByIsolation is what a suite must save, besides a fifth of its time.
const leastSavedByIsolation = 500 * time.Millisecond

func (s *subject) isEnough(saved time.Duration) bool {
	return saved >= max(leastSavedByIsolation, s.total/5)
}

// isIsolatedHere reports whether the plan isolates s, and this package runs its tests.
func (s *subject) isIsolatedHere() bool {
	return s.Mode == plan.Isolated && !s.isLeft() && len(s.times) > 0
}

func (s *subject) needsTiming() bool { return s.isIsolatedHere() && s.timeIsolated == nil }

// timeIsolation notes how long the isolated suites took in run, which had one suite at a time.
func (c *check) timeIsolation(run *gotest.Run) {
	for _, s := range filter(c.suites, (*subject).needsTiming) {
		s.timeIsolated = new(s.timeIn(run))
	}
}

// judgeIsolation takes isolation back where it saves too little. That can
// lessen what another suite saves, so it starts over after each one.
func (c *check) judgeIsolation() {
	i := slices.IndexFunc(c.suites, func(s *subject) bool { return s.isIsolatedHere() && !s.isEnough(c.savedByIsolating(s)) })
	if i >= 0 {
		s := c.suites[i]
		why := *s.Why
		why.Text += " (a process for each test would save too little)"
		s.Mode, s.Why, s.Untried, s.CanIsolate = plan.AsIs, &why, plan.AsIs, false
		c.judgeIsolation()
	}
}

// savedByIsolating returns how much sooner the package is done because s is isolated.
//
// The suite's tests overlap. And if only isolation lets it run beside other suites,
// the time that it shares with those is saved too. That credit is never more than
// the suite took before, so the cost of its processes always counts against it.
func (c *check) savedByIsolating(s *subject) time.Duration {
	saved := s.total - s.plannedTime()
	if s.isBeside() && !s.isBesideIfSequential() {
		saved += min(s.total, s.plannedTime(), c.longestBeside(s))
	}
	return saved
}

func (s *subject) isBesideIfSequential() bool {
	defer func(mode plan.Mode) { s.Mode = mode }(s.Mode)
	s.Mode = plan.AsIs
	return s.isBeside()
}

// longestBeside returns the time of the slowest top-level test that can run beside s.
func (c *check) longestBeside(s *subject) (longest time.Duration) {
	for _, t := range c.baseline.Tests {
		if t.Parent == nil && t.Parallel() && len(owners(c.suites, t.Name)) == 0 {
			longest = max(longest, t.End.Sub(began(t)))
		}
	}
	for _, other := range filter(c.suites, (*subject).isBeside) {
		if !slices.Equal(other.roots, s.roots) {
			longest = max(longest, other.plannedTime())
		}
	}
	return longest
}

// plannedTime returns how long the tests of s should take under the plan.
func (s *subject) plannedTime() time.Duration {
	switch {
	case s.Mode == plan.AsIs:
		return s.total
	case s.Mode == plan.Isolated && s.timeIsolated != nil:
		return max(s.leastTime(), *s.timeIsolated)
	}
	return s.leastTime()
}
