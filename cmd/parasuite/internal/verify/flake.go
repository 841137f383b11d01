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

// shelterFlakes makes serial the flaky tests of a round that take time to fail.
// A test that waits fails more often while others keep the machine busy.
// It does the same for those that are left out of the runs, since nothing is known of them.
func (c *check) shelterFlakes(r *round) {
	for unit, kind := range c.plain.excluded {
		c.shelter(unit, string(kind)+" even when it was sequential, and so was not checked; cure that")
	}
	for _, t := range slices.Concat(r.first.Failures(), r.last.Failures()) {
		if r.results[t.Name] == varies && t.End.Sub(began(t)) >= instant {
			c.shelter(t.Name, "fails now and then, and may do so more often beside others; make it independent of timing")
		}
	}
}

// shelter makes serial the method that test is or is in. The text follows its name.
func (c *check) shelter(test, text string) {
	for _, s := range owners(c.suites, test) {
		if _, method := s.methodIn(test); s.Mode != plan.AsIs && method != "" {
			s.serialize(method, s.reason(method, method+" "+text, ""))
		}
	}
}

// excuseSerialFlakes returns faults, less the failures of serial tests that are
// flaky without the change.
//
// The only cure left for a serial test is a sequential suite, which is dear, and
// does nothing for a flake. But a flake that rests on timing may not show in many
// runs on idle cores. So these runs are made on busy ones.
func (c *check) excuseSerialFlakes(r *round, faults []fault) ([]fault, error) {
	var units []string
	for _, f := range faults {
		if f.kind == failed && c.runsByItself(f.tests[0]) {
			units = append(units, c.unitOf(f.tests[0]))
		}
	}
	if len(units) == 0 {
		return faults, nil
	}
	run, err := r.run(request{purpose: "what differs, without the change and on busy cores", repeat: aloneRepeat, busy: true}, units)
	if err != nil || run.Ending != gotest.Finished {
		return faults, err
	}
	r.noteVarying(resultsOf(run))
	return r.faults(), nil
}

// runsByItself reports whether test belongs to a serial method that overlaps with no other test.
func (c *check) runsByItself(test string) bool {
	isSerial := func(s *subject) bool {
		_, method := s.methodIn(test)
		return !s.isLeft() && s.Mode != plan.AsIs && s.isSerial(method)
	}
	isParallelAncestor := func(t *gotest.Test) bool { return t.Parallel() && strings.HasPrefix(c.unitOf(test), t.Name+"/") }
	return slices.ContainsFunc(owners(c.suites, test), isSerial) && !slices.ContainsFunc(c.baseline.Tests, isParallelAncestor)
}
