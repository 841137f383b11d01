package profile

import (
	"fmt"
	"slices"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/timeline"
)

// This file has the finding on tests that could wait in fake time.

// idleShare is the share of one core below which a test counts as waiting.
const idleShare = 0.1

// fakeTime returns a finding if it would pay for the bodies of tests not to wait.
// A profile cannot tell a timer from a socket, so the gain is an upper bound.
func (a *advisor) fakeTime() []finding {
	var suites []unit
	steps := map[*timeline.Test][]timeline.Step{}
	for t := range a.root.All() {
		if len(t.Suites) == 0 {
			continue
		}
		if tests := idleTests(t); len(tests) > 0 {
			suites = append(suites, unit{t.Name, tests, total(tests, isBody)})
			for _, test := range tests {
				steps[test] = withoutWaits(test.Steps)
			}
		}
	}
	saves := a.gain(a.with(steps))
	if saves < a.worth {
		return nil
	}
	longestFirst(suites, func(u unit) time.Duration { return u.time })
	suites = filter(suites, func(u unit) bool { return u.time >= scale(suites[0].time, minShare) })
	needs := "they wait for timers, and not for a network, a file or a process; it needs Go 1.25"
	if slices.ContainsFunc(suites, hasSubtests) {
		needs += ", and tables in place of subtests"
	}
	return []finding{{
		Cause:  fmt.Sprintf("tests wait while the cores are idle: %s", nameList(suites)),
		Remedy: "set Options.Synctest if " + needs,
		Saves:  saves, AtMost: true,
	}}
}

// idleTests returns the methods and rows that suite ran in real time, with their
// subtests, whose bodies hardly used a core.
func idleTests(suite *timeline.Test) (tests []*timeline.Test) {
	for _, method := range suite.Children {
		if (method.Kind == "test" || method.Kind == "table") && !method.Suite().Synctest {
			tests = append(tests, filter(slices.Collect(method.All()), isIdle)...)
		}
	}
	return tests
}

func isBody(s timeline.Step) bool { return s.Op == timeline.Work && s.Phase == timeline.Body }

// minWait is the time below which the samples of CPU time say nothing about a test.
const minWait = 5 * time.Millisecond

func isIdle(t *timeline.Test) bool {
	var cpu time.Duration
	for _, s := range filter(t.Steps, isBody) {
		cpu += s.CPU
	}
	return t.Time(isBody) >= minWait && cpu < scale(t.Time(isBody), idleShare)
}

// withoutWaits returns steps in which the body takes no longer than its CPU time.
func withoutWaits(steps []timeline.Step) []timeline.Step {
	steps = slices.Clone(steps)
	for i, s := range steps {
		if isBody(s) {
			steps[i].End = s.Start.Add(min(s.CPU, s.Duration()))
		}
	}
	return steps
}

// hasSubtests reports whether a test of u is a subtest, which a bubble does not allow.
func hasSubtests(u unit) bool {
	return slices.ContainsFunc(u.tests, func(t *timeline.Test) bool { return t.Kind != "test" && t.Kind != "table" })
}
