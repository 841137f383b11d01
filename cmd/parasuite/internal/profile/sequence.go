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

// newUnit returns a unit of tests, and of the rows of those that are tables.
func newUnit(name string, tests ...*timeline.Test) unit {
	u := unit{name: name}
	for _, t := range tests {
		u.tests, u.time = append(u.tests, t), u.time+t.Active()
		if t.Kind == "table" {
			u.tests = append(u.tests, sequential(t)...)
		}
	}
	return u
}

// entries leaves the functions that run a testify suite to [advisor.testifySuites].
func (a *advisor) entries() []finding {
	var units []unit
	for _, t := range filter(sequential(a.root), isTestFunc) {
		if !a.leadsToTestify(t) {
			units = append(units, newUnit(t.Name, t))
		}
	}
	return a.overlapUnits(units, "entry functions run one after another", remedy{"call t.Parallel() in each", ifApart})
}

// A hindrance is what keeps a method of one of the library's suites from being parallel.
type hindrance struct {
	cause string
	remedy
}

const isolateIfNeeded = "Options.Isolate if they change the environment or package variables, though each then repeats SetupSuite"

var (
	notParallel = hindrance{"a suite's tests run one after another", remedy{
		"set Options.Parallel", ifApart + "; add " + isolateIfNeeded}}
	onlyIsolated = hindrance{"a suite's isolated tests run one after another", remedy{
		"set Options.Parallel", ifApart + " outside their processes"}}
	inOrder = hindrance{"an Ordered suite's tests run one after another", remedy{
		"set Options.Parallel in place of Options.Ordered", "safe only once no test depends on another"}}
	inSerial = hindrance{"Serial methods run one after another", remedy{
		"take them out of Options.Serial", ifApart + "; set " + isolateIfNeeded}}
	inFirstProcess = hindrance{"Serial methods run one after another, in the first process", remedy{
		"take them out of Options.Serial", ifApart + " outside their processes"}}
)

// hindranceOf returns what keeps a sequential method from being parallel. That is
// nothing, the zero value, if the options already ask for it.
func hindranceOf(method *timeline.Test) hindrance {
	suite := method.Suite()
	switch serial := slices.Contains(suite.Serial, funcName(method)); {
	case suite.Ordered:
		return inOrder
	case serial && suite.Isolate:
		return inFirstProcess
	case serial:
		return inSerial
	case suite.Parallel:
		return hindrance{}
	case suite.Isolate:
		return onlyIsolated
	}
	return notParallel
}

func (a *advisor) suites() (findings []finding) {
	units := map[hindrance][]unit{}
	for t := range a.root.All() {
		if len(t.Suites) == 0 {
			continue
		}
		methods := map[hindrance][]*timeline.Test{}
		for _, m := range filter(sequential(t), isTestFunc) {
			if h := hindranceOf(m); h == inSerial || h == inFirstProcess {
				units[h] = append(units[h], newUnit(m.Name, m)) // Each is an edit of its own.
			} else {
				methods[h] = append(methods[h], m)
			}
		}
		for h, tests := range methods {
			units[h] = append(units[h], newUnit(t.Name, tests...))
		}
	}
	for _, h := range []hindrance{notParallel, onlyIsolated, inOrder, inSerial, inFirstProcess} {
		findings = append(findings, a.overlapUnits(units[h], h.cause, h.remedy)...)
	}
	return findings
}

// migrateFirst is the only remedy for a testify suite. Its tests share one
// instance, so an option or a call of Parallel is unsafe until migrate has read them.
var migrateFirst = remedy{"run parasuite migrate -parallel -verify", "it makes parallel only what it finds safe, so it may save less"}

// testifySuites counts on migrate to overlap both the methods and the entry functions.
func (a *advisor) testifySuites() []finding {
	var units []unit
	for _, entry := range filter(a.root.Children, a.leadsToTestify) {
		u := unit{name: entry.Name}
		for t := range entry.All() {
			if a.runsTestify(t) {
				methods := newUnit("", sequential(t)...)
				u.tests, u.time = append(u.tests, methods.tests...), u.time+methods.time
			}
		}
		if !entry.Parallel() && !a.root.Concurrent {
			u.tests, u.time = append(u.tests, entry), entry.Active()
		}
		units = append(units, u)
	}
	return a.overlapUnits(units, "a testify suite's tests run one after another", migrateFirst)
}

func (a *advisor) subtests() (findings []finding) {
	for t := range a.root.All() {
		if t == a.root || len(t.Suites) > 0 || t.Kind == "table" || a.runsTestify(t) {
			continue
		}
		if u := newUnit(t.Name, sequential(t)...); len(t.Children) > 1 && u.time >= a.worth {
			cause := fmt.Sprintf("the subtests of %s run one after another (%d, in %s)", t.Name, len(u.tests), seconds(u.time))
			findings = append(findings, a.overlap(cause, a.subtestRemedy(u.tests[0]), a.inParallel(u))...)
		}
	}
	return findings
}

func (a *advisor) subtestRemedy(sub *timeline.Test) remedy {
	if sub.Kind == "subtest" {
		return remedy{"call s.Parallel() in each" + orAsRows(sub.Parent), ifApart}
	}
	for t := sub.Parent; t != nil; t = t.Parent {
		if a.runsTestify(t) {
			return remedy{migrateFirst.edit, "then make these the rows of a table, which each get their own SetupTest"}
		}
	}
	return remedy{"call t.Parallel() in each", ifApart}
}

// orAsRows offers a table in place of the subtests of t, if t is a method whose rows could overlap.
func orAsRows(t *timeline.Test) string {
	if t.Kind != "test" || len(t.Parent.Suites) == 0 { // A crash leaves no span of the suite.
		return ""
	}
	switch hindranceOf(t) {
	case hindrance{}:
		return ", or make them the rows of a table"
	case notParallel, onlyIsolated:
		return ", or make them the rows of a table and set Options.Parallel"
	}
	return ""
}

// overlapUnits returns a finding that names the fewest units that gain enough.
func (a *advisor) overlapUnits(units []unit, cause string, r remedy) []finding {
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
	return a.overlap(cause+": "+nameList(units), r, a.inParallel(units...))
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

// leadsToTestify reports whether t, or a test below it, runs a testify suite.
func (a *advisor) leadsToTestify(t *timeline.Test) bool {
	return a.runsTestify(t) || slices.ContainsFunc(t.Children, a.leadsToTestify)
}

// runsTestify goes by the names of t's subtests, since testify leaves no other trace.
func (a *advisor) runsTestify(t *timeline.Test) bool {
	return a.importsTestify() && t != a.root && len(t.Children) > 0 &&
		!slices.ContainsFunc(t.Children, func(c *timeline.Test) bool { return c.Kind == "test" || c.Kind == "table" || !isTestFunc(c) })
}
