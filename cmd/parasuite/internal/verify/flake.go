package verify

import (
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// This file deals with the tests whose results vary by chance.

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

// excuseSerialFlakes returns the faults of the round's latest run, less the
// failures of serial tests that are down to chance.
//
// A serial test overlaps with no other, so all that the plan changes for it is
// which tests come first. If it both passes and fails after the same ones, it is
// flaky, and a sequential suite would not cure it.
func (c *check) excuseSerialFlakes(r *round, faults []fault) ([]fault, error) {
	suspects, tests := filter(faults, c.isSerialFailure), []*gotest.Test(nil)
	if len(suspects) == 0 {
		return faults, nil
	}
	if r.last.Rounds < stressRuns { // Those are too few to tell.
		tests = r.last.Tests
		if _, err := r.runPlan(r.wanted, gotest.Repeat{Min: 2, Max: 2}); err != nil {
			return nil, err
		}
	}
	tests = slices.Concat(tests, r.last.Tests)
	for _, f := range suspects {
		if unit := c.unitOf(f.tests[0]); variesByChance(filter(tests, func(t *gotest.Test) bool { return t.Name == unit })) {
			r.distrust(f.tests[0])
		}
	}
	return r.faults(), nil
}

// isSerialFailure reports whether f is a failure of a serial test that has no parallel ancestor.
func (c *check) isSerialFailure(f fault) bool {
	return f.kind == failed && slices.ContainsFunc(owners(c.suites, f.tests[0]), func(s *subject) bool {
		_, method := s.methodIn(f.tests[0])
		return !s.isLeft() && s.Mode != plan.AsIs && s.isSerial(method)
	}) && !slices.ContainsFunc(c.baseline.Tests, func(t *gotest.Test) bool {
		return t.Parallel() && strings.HasPrefix(c.unitOf(f.tests[0]), t.Name+"/")
	})
}

// variesByChance reports whether one of the runs of a method has passed and
// another has failed, though the same siblings had ended before each.
func variesByChance(runs []*gotest.Test) bool {
	passed, failed := map[string]bool{}, map[string]bool{}
	for _, t := range runs {
		siblings := t.Parent.Children
		earlier := names(filter(siblings[:slices.Index(siblings, t)], func(t *gotest.Test) bool { return !t.Parallel() }))
		after := strings.Join(slices.Sorted(slices.Values(earlier)), " ")
		passed[after] = passed[after] || t.Result == gotest.Pass
		failed[after] = failed[after] || resultOf(t) == gotest.Fail
		if passed[after] && failed[after] {
			return true
		}
	}
	return false
}
