package verify

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// This file has the choices that rest on time, and not on results.

const (
	// DefaultParallel must save this much, and a tenth of the package's time.
	leastSavedBySlots = 100 * time.Millisecond
	// A test that takes less than this does not wait, so a busy machine cannot fail it.
	instant = 10 * time.Millisecond
)

// settle draws the consequences of the choices so far.
func (c *check) settle() {
	for _, s := range c.suites {
		if s.Alone == onHold {
			s.Alone = nil
		}
		if s.Mode != plan.AsIs && s.isMostlySerial() {
			why := *s.slowestException().Reason
			why.Text += " (too little of the suite could overlap without that test)"
			s.stop(&why)
		}
	}
	c.judgeIsolation()
	if slices.ContainsFunc(c.suites, (*subject).needsTiming) {
		for _, s := range c.suites {
			s.Alone = cmp.Or(s.Alone, onHold)
		}
	}
	c.placeSlots()
}

// onHold keeps the entry functions sequential while an isolated suite is being timed.
var onHold = new(plan.Reason)

// placeSlots has the first suite that overlaps bring the call of DefaultParallel.
func (c *check) placeSlots() {
	wanted := c.wantsSlots && !slices.ContainsFunc(c.suites, func(s *subject) bool { return s.hasSlots })
	for _, s := range c.suites {
		if s.entry == nil {
			continue
		}
		if s.SetSlots(s.entry, 0); wanted && !s.isLeft() && (s.overlaps() || s.Parallel) {
			s.SetSlots(s.entry, c.job.Slots)
			wanted = false
		}
	}
}

// slots returns the argument of the DefaultParallel that the plan adds, or 0.
func (c *check) slots() (n int) {
	for _, s := range c.suites {
		if !s.isLeft() {
			n = max(n, s.Slots[s.entry])
		}
	}
	return n
}

// judgeSlots takes DefaultParallel out again, if the tests do as well without it.
func (c *check) judgeSlots() error {
	if c.slots() == 0 {
		return nil
	}
	if !c.fillsSlots(c.plain.last) {
		c.dropSlots(c.timeAfter)
		return nil
	}
	few := *c.plain
	few.name, few.flags = "without DefaultParallel", few.flags.With("parallel", strconv.Itoa(c.job.Cores))
	faults, err := few.runPlan(nil, gotest.Repeat{Min: 1, Max: 3, Budget: c.baseline.Duration()})
	if err != nil || len(faults) > 0 {
		return err
	}
	if without := meanDuration(few.last); without-c.timeAfter < max(leastSavedBySlots, without/10) {
		c.dropSlots(without)
	}
	return nil
}

// fillsSlots reports whether run had more parallel tests that take time than
// there are cores. Otherwise a difference in time could only be noise.
func (c *check) fillsSlots(run *gotest.Run) bool {
	slow := filter(run.Tests, func(t *gotest.Test) bool { return t.Parallel() && t.End.Sub(began(t)) >= instant })
	return len(slow) > c.job.Cores*max(run.Rounds, 1)
}

// dropSlots takes DefaultParallel out. What was clean with more slots needs no new run.
func (c *check) dropSlots(timeWithout time.Duration) {
	c.wantsSlots, c.timeAfter = false, timeWithout
	c.settle()
	c.plain.cleanFor, c.stress.cleanFor = c.state(), c.state()
}

// timeBefore returns the time of the quickest run without the change.
func (c *check) timeBefore() time.Duration {
	return meanDuration(slices.MinFunc(c.plain.baselines, func(a, b *gotest.Run) int { return cmp.Compare(meanDuration(a), meanDuration(b)) }))
}

func meanDuration(run *gotest.Run) time.Duration {
	return run.Duration() / time.Duration(max(run.Rounds, 1))
}

// began returns when t got to run, which is after its pause if it had one.
func began(t *gotest.Test) time.Time {
	if t.Resume.IsZero() {
		return t.Start
	}
	return t.Resume
}

// timeIn returns for how long any test of the suites was running, in the mean of the rounds of run.
func timeIn(run *gotest.Run, suites ...*subject) (total time.Duration) {
	tests := filter(run.Tests, func(t *gotest.Test) bool {
		return slices.ContainsFunc(suites, func(s *subject) bool { return s.isMethod(t) })
	})
	slices.SortFunc(tests, func(a, b *gotest.Test) int { return began(a).Compare(began(b)) })
	var covered time.Time
	for _, t := range tests {
		if from := began(t); t.End.After(covered) {
			total, covered = total+min(t.End.Sub(from), t.End.Sub(covered)), t.End
		}
	}
	return total / time.Duration(max(run.Rounds, 1))
}

// split returns the baseline's time for the serial tests of s, and for the longest of the others.
func (s *subject) split() (serial, longest time.Duration) {
	for method, d := range s.times {
		if s.isSerial(method) {
			serial += d
		} else {
			longest = max(longest, d)
		}
	}
	return serial, longest
}

// leastTime returns the time that s would take if all that may overlap did.
func (s *subject) leastTime() time.Duration {
	serial, longest := s.split()
	return serial + longest
}

// isMostlySerial goes by time or, where that is too short to measure, by count.
func (s *subject) isMostlySerial() bool {
	serial, _ := s.split()
	switch {
	case len(s.Exceptions) == 0 || len(s.times) == 0:
		return false
	case len(s.methods)-len(s.Exceptions) < 2:
		return true // Nothing is left to overlap.
	case s.total > 10*instant:
		return 2*serial > s.total
	}
	return 2*len(s.Exceptions) > len(s.methods)
}

func (s *subject) slowestException() plan.Exception {
	return slices.MaxFunc(s.Exceptions, func(a, b plan.Exception) int { return int(s.times[a.Test]/instant - s.times[b.Test]/instant) })
}

// inTurn returns the most that would be saved if the tests of s that run one by one overlapped.
func (s *subject) inTurn() time.Duration {
	var longest time.Duration
	for _, d := range s.times {
		longest = max(longest, d)
	}
	if s.isLeft() || s.Mode == plan.AsIs && !s.Parallel {
		return max(0, s.total-longest)
	}
	return s.leastTime() - longest
}
