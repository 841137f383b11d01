package verify

import (
	"slices"
	"strconv"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// This file has the choices that rest on time, and not on results.

const (
	// A process for each test must save this much, and a fifth of the suite's time.
	leastSavedByIsolation = 500 * time.Millisecond
	// DefaultParallel must save this much, and a tenth of the package's time.
	leastSavedBySlots = 100 * time.Millisecond
	// A test that takes less than this does not wait, so a busy machine cannot fail it.
	instant = 10 * time.Millisecond
)

func savesEnough(before, after time.Duration) bool {
	return before-after >= max(leastSavedByIsolation, before/5)
}

// try puts s in a mode, unless the baseline shows that this cannot pay.
func (c *check) try(s *subject, mode plan.Mode) bool {
	if mode == plan.Isolated && !savesEnough(s.total, s.leastTime()) {
		s.savesTooLittle()
		return false
	}
	if s.Mode = mode; mode == plan.Isolated {
		c.onTrial = append(c.onTrial, s)
	}
	return true
}

func (s *subject) savesTooLittle() {
	why := *s.Why
	why.Text += " (a process for each test would save too little)"
	s.Mode, s.Why, s.Untried, s.CanIsolate = plan.AsIs, &why, plan.AsIs, false
}

// judgeTrials keeps the isolation of the suites that were quicker for it in run.
func (c *check) judgeTrials(run *gotest.Run) {
	for _, s := range c.onTrial {
		if s.Mode == plan.Isolated && !savesEnough(s.total, s.timeIn(run)) {
			s.savesTooLittle()
		}
	}
	c.onTrial = nil
}

// onHold keeps an entry function sequential while a suite is being timed.
var onHold = new(plan.Reason)

// settle draws the consequences of the choices so far.
func (c *check) settle() {
	for _, s := range c.suites {
		if s.Mode != plan.AsIs && s.isMostlySerial() {
			why := *s.slowestException().Reason
			why.Text += " (too little of the suite could overlap without that test)"
			s.stop(&why)
		} else if s.Mode == plan.Isolated && len(s.times) > 0 && !savesEnough(s.total, s.leastTime()) {
			s.savesTooLittle()
		}
	}
	c.onTrial = filter(c.onTrial, func(s *subject) bool { return s.Mode == plan.Isolated && !s.isLeft() })
	for _, s := range c.suites {
		if len(c.onTrial) > 0 && s.Alone == nil {
			s.Alone = onHold
		} else if len(c.onTrial) == 0 && s.Alone == onHold {
			s.Alone = nil
		}
	}
	c.placeSlots()
}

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

// retime corrects the times of the tests that were quicker by themselves than in
// the baseline. A flaky one may have spent that waiting for a timeout.
func (c *check) retime() {
	for unit, quickest := range c.plain.quickest {
		for _, s := range owners(c.suites, unit) {
			if _, method := s.methodIn(unit); c.plain.results[unit] == varies && quickest < s.times[method] {
				s.total -= s.times[method] - quickest
				s.times[method] = quickest
			}
		}
	}
}

// shelterFlakes makes serial the tests that have failed in parallel, though not
// for the first time. One that waits fails more often while others keep the machine busy.
// It does the same for those that are left out of the runs, since nothing is known of them.
func (c *check) shelterFlakes() {
	for unit, kind := range c.plain.excluded {
		for _, s := range owners(c.suites, unit) {
			if _, method := s.methodIn(unit); s.Mode != plan.AsIs && method != "" {
				s.serialize(method, s.reason(method, method+" "+string(kind)+" even when it was sequential, and so was not checked; cure that", ""))
			}
		}
	}
	for _, t := range c.plain.last.Failures() {
		for _, s := range owners(c.suites, t.Name) {
			if _, method := s.methodIn(t.Name); s.Mode != plan.AsIs && c.plain.results[t.Name] == varies && s.times[method] >= instant {
				s.serialize(method, s.reason(method, method+" fails now and then, and may do so more often beside others; make it independent of timing", ""))
			}
		}
	}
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

// timeIn returns for how long any test of s was running, in the mean of the rounds of run.
func (s *subject) timeIn(run *gotest.Run) (total time.Duration) {
	tests := filter(run.Tests, s.isMethod)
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
