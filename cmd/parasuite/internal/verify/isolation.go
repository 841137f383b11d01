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
	var inTurn, longest time.Duration
	for _, s := range beside {
		inTurn, longest = inTurn+s.plannedTime(), max(longest, s.plannedTime())
	}
	if inTurn > longest {
		c.overlap = min(1, max(0, (inTurn-timeIn(run, beside...)).Seconds()/(inTurn-longest).Seconds()))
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
	var shared time.Duration
	if s.NeedsIsolationToBeBeside() {
		for _, other := range filter(c.suites, (*subject).isBeside) {
			if !slices.Equal(other.roots, s.roots) {
				shared = max(shared, min(s.total, s.plannedTime(), other.plannedTime()))
			}
		}
	}
	return s.total - s.plannedTime() + time.Duration(c.overlap*float64(shared))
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
