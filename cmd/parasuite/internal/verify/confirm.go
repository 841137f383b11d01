package verify

import (
	"slices"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// This file asks whether the tests, as they are, show a fault too.

var (
	// aloneRepeat is how often a test that differs is run by itself. A hundred
	// runs hardly ever miss a test that fails one time in ten.
	aloneRepeat = gotest.Repeat{Min: 2, Max: 100, Budget: 10 * time.Second}
	// inPlaceRepeat is how often all tests are run, if one often fails by itself.
	inPlaceRepeat = gotest.Repeat{Min: 1, Max: 30, Budget: 10 * time.Second}
)

// confirm returns those of faults that the tests do not show as they are.
//
// It first runs the tests concerned by themselves, many times, which is cheap
// and finds most flakes. It runs the whole round again only if that leaves a
// doubt, or if the cure for some fault is not cheap.
func (r *round) confirm(faults []fault, hasCheapCure func(fault) bool) ([]fault, error) {
	alone, err := r.runAlone(faults)
	if err != nil {
		return nil, err
	}
	excluded, repeat := len(r.excluded), gotest.Repeat{}
	switch faults = r.faults(); {
	case len(faults) == 0:
		return nil, nil
	case alone == mayBeFlaky:
		repeat = inPlaceRepeat
	case len(r.baselines) >= maxBaselines, alone == agrees && len(filter(faults, hasCheapCure)) == len(faults):
		return faults, nil
	}
	if _, err := r.runBaseline(repeat); err != nil {
		return nil, err
	}
	if len(r.excluded) > excluded {
		return r.runPlan(r.wanted, r.repeat)
	}
	return r.faults(), nil
}

// An agreement says how tests that run by themselves compare with the baseline.
type agreement int

const (
	disagrees agreement = iota
	agrees
	mayBeFlaky // a test that has passed often fails by itself
)

// runAlone runs the units of faults as they are, unless it has done so before.
//
// A test that has passed, and often fails here, may only lack an earlier one. It counts
// as flaky only if it also varies in its place, which at such a rate takes few runs to show.
func (r *round) runAlone(faults []fault) (agreement, error) {
	var units []string
	for _, f := range faults {
		for _, test := range f.tests {
			if unit := r.unitOf(test); !r.triedAlone[unit] && f.kind != hung {
				units, r.triedAlone[unit] = append(units, unit), true
			}
		}
	}
	if len(units) == 0 {
		return agrees, nil
	}
	run, err := r.run(request{purpose: "what differs, without the change", repeat: aloneRepeat}, units)
	if err != nil || run.Ending != gotest.Finished {
		return disagrees, err
	}
	r.noteRaces(run)
	results := resultsOf(run)
	failing := filter(units, func(unit string) bool { return r.results[unit] == gotest.Pass && failsOften(run, unit) })
	for name := range results {
		if slices.Contains(failing, r.unitOf(name)) {
			results[name] = gotest.Fail
		}
	}
	r.history.add(filter(run.Tests, func(t *gotest.Test) bool { return !slices.Contains(failing, r.unitOf(t.Name)) }))
	if r.noteVarying(results); len(failing) > 0 {
		return mayBeFlaky, nil
	}
	for name, was := range r.results {
		if slices.Contains(units, r.unitOf(name)) && was != varies && results[name] != was && results[name] != onlyRaced {
			return disagrees, nil
		}
	}
	return agrees, nil
}

// failsOften reports whether test failed in more than a quarter of the rounds of run.
// So a failure is never taken for rare on the strength of two or three runs.
func failsOften(run *gotest.Run, test string) bool {
	failures := filter(run.Failures(), func(t *gotest.Test) bool { return t.Name == test && resultOf(t) == gotest.Fail })
	return 4*len(failures) > run.Rounds
}
