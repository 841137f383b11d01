package verify

import (
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// This file deals with the tests whose results vary by chance.

// discountFailures gives each failure in run and in the baselines the time in
// which its test has been seen to pass. A flaky test often fails by waiting for a
// timeout, and that wait says nothing of how long the package takes as a rule.
func (r *round) discountFailures(run *gotest.Run) {
	for _, t := range run.Tests {
		if quickest, known := r.quickest[t.Name]; t.Result == gotest.Pass && (!known || t.End.Sub(began(t)) < quickest) {
			r.quickest[t.Name] = t.End.Sub(began(t))
		}
	}
	for _, run := range append(slices.Clip(r.baselines), run) {
		for _, t := range run.Failures() {
			if quickest, known := r.quickest[t.Name]; known && len(t.Children) == 0 && t.RanAlone() && t.End.Sub(t.Start) > quickest {
				run.Cut(t.Start.Add(quickest), t.End)
			}
		}
	}
}

// worsened returns a fault for each varying test that now fails much more often. That
// may be a flaky test, or one above it, such as a suite whose teardown never failed before.
func (r *round) worsened() (faults []fault) {
	scores, inPlace := tallyOf(r.last), tallyOf(r.baselines...)
	for _, t := range filter(r.last.Tests, failsItself) {
		now, before := scores[t.Name], r.history[t.Name]
		delete(scores, t.Name) // One fault for each test is enough.
		if inPlace[t.Name].failures > 0 && !now.isWorseThan(inPlace[t.Name]) {
			continue // It may fail more often among the others than by itself.
		}
		if before.failures == 0 && len(t.Children) == 0 {
			continue // It has a random name, or is sometimes skipped, so it may hardly have run.
		}
		if f := (fault{failed, []string{t.Name}, varies, t.Output}); r.results[t.Name] == varies && now.isWorseThan(before) && !r.known[f.key()] {
			faults = append(faults, f)
		}
	}
	return faults
}

// shelterFlakes makes serial the flaky tests of a round that take time to fail.
// A test that waits fails more often while others keep the machine busy.
// It does the same for those that are left out of the runs, since nothing is known of them.
func (c *check) shelterFlakes(r *round) {
	for unit, kind := range c.plain.excluded {
		c.shelter(unit, string(kind)+" even when it was sequential, and so was not checked; cure that")
	}
	for _, t := range slices.Concat(r.first.Failures(), r.last.Failures()) {
		if r.results[t.Name] == varies && t.Elapsed >= instant {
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
// runs on idle cores. So these runs are made on busy ones. They excuse only a test
// that seldom fails with the change, which could otherwise have broken it too.
func (c *check) excuseSerialFlakes(r *round, faults []fault) ([]fault, error) {
	var units []string
	for _, f := range faults {
		if f.kind == failed && c.failedAlone(r.last, f.tests[0]) {
			units = append(units, c.unitOf(f.tests[0]))
		}
	}
	if len(units) == 0 {
		return faults, nil
	}
	run, err := r.run(request{purpose: "what differs, with the change", after: true, repeat: aloneRepeat}, units)
	if err != nil || run.Ending != gotest.Finished {
		return faults, err
	}
	if units = filter(units, func(unit string) bool { return !failsOften(run, unit) }); len(units) == 0 {
		return faults, nil
	}
	run, err = r.run(request{purpose: "what differs, without the change and on busy cores", repeat: aloneRepeat, busy: true}, units)
	if err != nil || run.Ending != gotest.Finished {
		return faults, err
	}
	r.history.add(run.Tests)
	r.noteVarying(resultsOf(run))
	return r.faults(), nil
}

// failedAlone reports whether test belongs to a serial method, which failed in run while nothing ran beside it.
func (c *check) failedAlone(run *gotest.Run, test string) bool {
	isSerial := func(s *subject) bool {
		_, method := s.methodIn(test)
		return !s.isLeft() && s.Mode != plan.AsIs && s.isSerial(method)
	}
	isFailureAlone := func(t *gotest.Test) bool { return t.Name == c.unitOf(test) && t.Result == gotest.Fail && t.RanAlone() }
	return slices.ContainsFunc(owners(c.suites, test), isSerial) && slices.ContainsFunc(run.Tests, isFailureAlone)
}
