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

// sampleLag is how long after a process has ended its CPU time is sure to be in the samples.
const sampleLag = 100 * time.Millisecond

// fakeTime returns a finding if it would pay for the bodies of tests not to wait.
// A profile cannot tell a timer from a socket, so the gain is an upper bound.
func (a *advisor) fakeTime() []finding {
	var suites []unit
	byName := map[string]*timeline.Test{}
	steps := map[*timeline.Test][]timeline.Step{}
	for t := range a.root.All() {
		if len(t.Suites) == 0 {
			continue
		}
		if tests := a.idleTests(t); len(tests) > 0 {
			suites, byName[t.Name] = append(suites, unit{t.Name, tests, total(tests, isBody)}), t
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
	var methods []*timeline.Test
	for _, u := range suites {
		methods = append(methods, realTimeMethods(byName[u.name])...)
	}
	return []finding{{
		Cause:  fmt.Sprintf("tests wait while the cores are idle: %s", nameList(suites)),
		Remedy: "set Options.Synctest if all of a suite's tests wait only for timers, and none for a network or a process; it needs " + bubbleNeeds(methods),
		Saves:  saves, AtMost: true,
	}}
}

// realTimeMethods returns the methods and rows that suite ran in real time.
func realTimeMethods(suite *timeline.Test) (methods []*timeline.Test) {
	for _, method := range suite.Children {
		if method.Kind == "test" && !method.Suite().Synctest {
			methods = append(methods, method)
		} else if method.Kind == "table" && !method.Suite().Synctest {
			methods = append(methods, method.Children...)
		}
	}
	return methods
}

// idleTests returns those of the [realTimeMethods] and their subtests whose bodies hardly used a core.
func (a *advisor) idleTests(suite *timeline.Test) []*timeline.Test {
	var tests []*timeline.Test
	for _, method := range realTimeMethods(suite) {
		tests = slices.AppendSeq(tests, method.All())
	}
	// The CPU time of an isolated test arrives after its process has ended, when another
	// test may be running. So only that of the whole suite says whether its tests wait.
	if slices.ContainsFunc(tests, func(t *timeline.Test) bool { return t.Isolated }) {
		cpu := timeline.UsedBy(a.Samples, suite.End.Add(sampleLag)) - timeline.UsedBy(a.Samples, suite.Start)
		if cpu >= scale(total(tests, isBody), idleShare) {
			return nil
		}
	}
	return filter(tests, isIdle)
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

// bubbleNeeds says what must hold or change for all of methods to run in a bubble,
// where a test can neither start a subtest nor pause.
func bubbleNeeds(methods []*timeline.Test) string {
	needs := "Go 1.25"
	if slices.ContainsFunc(methods, func(t *timeline.Test) bool { return len(t.Children) > 0 }) {
		needs += ", and tables in place of subtests"
	}
	if slices.ContainsFunc(methods, pausesItself) {
		needs += ", and Options.Parallel in place of s.Parallel()"
	}
	return needs
}

// pausesItself reports whether a method or a row is parallel, and not by Options.Parallel.
func pausesItself(t *timeline.Test) bool {
	method := t
	if t.Parent.Kind == "table" {
		method = t.Parent
	}
	return t.Parallel() && !method.Suite().Parallel
}
