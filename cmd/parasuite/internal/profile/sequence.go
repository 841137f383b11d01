package profile

import (
	"fmt"
	"go/token"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/replay"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/timeline"
)

// This file has the findings on tests that run one after another.

// A unit is tests that one edit would make parallel.
type unit struct {
	name  string
	tests []*timeline.Test
	time  time.Duration
}

func newUnit(name string, tests ...*timeline.Test) unit {
	u := unit{name: name, tests: tests}
	for _, t := range tests {
		u.time += t.Active()
	}
	return u
}

func (a *advisor) entries() []finding {
	var units []unit
	for _, t := range filter(sequential(a.root), isTestFunc) {
		units = append(units, newUnit(t.Name, t))
	}
	return a.overlapUnits(units, "entry functions run one after another", "call t.Parallel() in each")
}

func (a *advisor) suites() []finding {
	var ours, serial, testify []unit
	for t := range a.root.All() {
		methods := filter(sequential(t), isTestFunc)
		switch {
		case len(methods) == 0:
		case len(t.Suites) > 0:
			for _, m := range filter(methods, isSerial) {
				serial = append(serial, newUnit(m.Name, m))
			}
			if slices.ContainsFunc(t.Suites, func(s timeline.Span) bool { return !s.Parallel }) {
				ours = append(ours, newUnit(t.Name, slices.DeleteFunc(methods, isSerial)...))
			}
		case a.runsTestify(t):
			testify = append(testify, newUnit(t.Name, methods...))
		}
	}
	return slices.Concat(
		a.overlapUnits(ours, "a suite's tests run one after another", "set Options.Parallel"),
		a.overlapUnits(serial, "Serial methods run one after another", "take them out of Options.Serial"),
		a.overlapUnits(testify, "a testify suite's tests run one after another", "run parasuite migrate -parallel -verify"),
	)
}

func (a *advisor) subtests() (findings []finding) {
	for t := range a.root.All() {
		if t == a.root || len(t.Suites) > 0 || a.runsTestify(t) {
			continue
		}
		if u := newUnit(t.Name, sequential(t)...); len(t.Children) > 1 && u.time >= a.worth {
			cause := fmt.Sprintf("the subtests of %s run one after another (%d, in %s)", t.Name, len(u.tests), seconds(u.time))
			findings = append(findings, a.overlap(cause, a.subtestRemedy(u.tests[0]), a.inParallel(u))...)
		}
	}
	return findings
}

func (a *advisor) subtestRemedy(sub *timeline.Test) string {
	if sub.Kind == "subtest" {
		return "call s.Parallel() in each"
	}
	for t := sub.Parent; t != nil; t = t.Parent {
		if a.runsTestify(t) {
			return "run parasuite migrate, and call s.Parallel() in each"
		}
	}
	return "call t.Parallel() in each"
}

// overlapUnits returns a finding that names the fewest units that gain enough.
func (a *advisor) overlapUnits(units []unit, cause, remedy string) []finding {
	if len(units) == 0 {
		return nil
	}
	longestFirst(units, func(u unit) time.Duration { return u.time })
	slots := a.Slots
	gain := func(n int) time.Duration {
		rules := a.inParallel(units[:n]...)
		rules.Slots = slots
		return a.gain(rules)
	}
	if gain(len(units)) < a.worth {
		slots = unlimited
	}
	goal := scale(gain(len(units)), enough)
	units = units[:1+sort.Search(len(units)-1, func(i int) bool { return gain(i+1) >= goal })]
	return a.overlap(cause+": "+nameList(units), remedy, a.inParallel(units...))
}

// maxNames is how many tests a finding spells out.
const maxNames = 6

func nameList(units []unit) string {
	var names []string
	for _, u := range units[:min(len(units), maxNames)] {
		names = append(names, u.name)
	}
	if more := len(units) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and the %d next slowest", more))
	}
	return strings.Join(names, ", ")
}

// inParallel returns rules under which the tests of units pause as they begin.
// A subtest of the library's can do that only after its setup.
func (a *advisor) inParallel(units ...unit) replay.Rules {
	steps := map[*timeline.Test][]timeline.Step{}
	for _, u := range units {
		for _, t := range u.tests {
			at := 0
			for i, s := range t.Steps {
				if t.Kind == "subtest" && s.Name == "SetupSubTest" {
					at = i + 1
				}
			}
			steps[t] = slices.Insert(slices.Clone(t.Steps), at, timeline.Step{Op: timeline.Pause})
		}
	}
	return a.with(steps)
}

// sequential returns the children of t that could be parallel, and are not.
// Below the holder of a limit, Parallel does nothing.
func sequential(t *timeline.Test) []*timeline.Test {
	if len(t.Children) == 0 || t.Concurrent {
		return nil
	}
	for above := t; above != nil; above = above.Parent {
		if above.Holds {
			return nil
		}
	}
	return filter(t.Children, func(c *timeline.Test) bool { return !c.Parallel() })
}

// isTestFunc reports whether t is named like a test function or method.
func isTestFunc(t *timeline.Test) bool {
	name := funcName(t)
	return strings.HasPrefix(name, "Test") && token.IsIdentifier(name)
}

// funcName drops the number that Go gives to a name that repeats.
func funcName(t *timeline.Test) string {
	name, _, _ := strings.Cut(t.OwnName(), "#")
	return name
}

func isSerial(t *timeline.Test) bool {
	return slices.ContainsFunc(t.Parent.Suites, func(s timeline.Span) bool { return slices.Contains(s.Serial, funcName(t)) })
}

// runsTestify goes by the names of t's subtests, since testify leaves no other trace.
func (a *advisor) runsTestify(t *timeline.Test) bool {
	return a.importsTestify() && t != a.root && len(t.Children) > 0 &&
		!slices.ContainsFunc(t.Children, func(c *timeline.Test) bool { return c.Kind == "test" || !isTestFunc(c) })
}
