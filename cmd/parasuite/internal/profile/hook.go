package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/timeline"
)

// This file has the findings on work that takes most of the time.

// A repetition is hooks that run again and again, and could run once above.
type repetition struct {
	above *timeline.Test
	tests []*timeline.Test // those that run the hooks
	suite bool             // the hooks are those of suites, and not of their tests
}

func (a *advisor) hooks() (findings []finding) {
	suites := repetition{above: a.root, suite: true}
	for t := range a.root.All() {
		if len(t.Suites) == 0 {
			continue
		}
		if suites.isMost(t) {
			suites.tests = append(suites.tests, t)
		}
		if r := (repetition{above: t, tests: slices.Collect(t.All())[1:]}); r.isMost(t) {
			findings = append(findings, a.once(r, "do it once in SetupSuite and share the result by G or Options.Inherit, or use a fixture")...)
		}
	}
	return append(findings, a.once(suites, "use one fixture for all of these suites")...)
}

// has reports whether a step is one of the hooks that r is about.
func (r repetition) has(s timeline.Step) bool {
	isHook := s.Op == timeline.Work && (s.Phase == timeline.Setup || s.Phase == timeline.Teardown) && s.Name != "" && s.Name != "Cleanup"
	return isHook && r.suite == strings.HasSuffix(s.Name, "Suite")
}

// isMost reports whether the hooks are more than half of the work at and below suite.
func (r repetition) isMost(suite *timeline.Test) bool {
	var hooks, all time.Duration
	for t := range suite.All() {
		hooks, all = hooks+t.Time(r.has), all+t.Time(isWork)
	}
	return 2*hooks > all
}

func isWork(s timeline.Step) bool { return s.Op == timeline.Work }

// once returns a finding if it pays to run the hooks of r only once. That one
// time is as long as the shortest that was measured, which waited least for a core.
func (a *advisor) once(r repetition, remedy string) []finding {
	tests := filter(r.tests, r.matters)
	if len(tests) < 2 {
		return nil
	}
	longestFirst(tests, func(t *timeline.Test) time.Duration { return t.Time(r.has) })
	steps := map[*timeline.Test][]timeline.Step{}
	for _, t := range tests {
		steps[t] = slices.DeleteFunc(slices.Clone(t.Steps), r.has)
	}
	begin := 1 + slices.IndexFunc(r.above.Steps, func(s timeline.Step) bool { return s.Op == timeline.Pause })
	steps[r.above] = slices.Insert(slices.Clone(r.above.Steps), begin, filter(tests[len(tests)-1].Steps, r.has)...)
	if saves := a.gain(a.with(steps)); saves >= a.worth {
		return []finding{{Cause: r.cause(tests), Remedy: remedy + "; safe only if these tests share nothing that they change", Saves: saves}}
	}
	return nil
}

// minHook is the time below which a hook counts as empty.
const minHook = 100 * time.Microsecond

func (r repetition) matters(t *timeline.Test) bool { return t.Time(r.has) >= minHook }

// cause names the hook of r that takes longest, and the suites.
func (r repetition) cause(tests []*timeline.Test) string {
	var steps []timeline.Step
	var suites []unit
	for _, t := range tests {
		steps, suites = append(steps, filter(t.Steps, r.has)...), append(suites, unit{name: t.Name})
	}
	where := r.above.Name
	if r.suite {
		where = nameList(suites)
	}
	hook, d := longestPart(steps)
	return fmt.Sprintf("most of the time in %s is hooks: %s takes %s in all", where, hook.Name, seconds(d))
}

// longestPart returns a step of the phase and name that take longest in all, and that time.
func longestPart(steps []timeline.Step) (longest timeline.Step, d time.Duration) {
	totals := map[timeline.Step]time.Duration{}
	for _, s := range steps {
		part := timeline.Step{Phase: s.Phase, Name: s.Name}
		if totals[part] += s.Duration(); totals[part] > d {
			longest, d = part, totals[part]
		}
	}
	return longest, d
}

// floor returns a finding if one test's own work is more than half of the run,
// and the run, which must be whole, would be shorter without it.
func (a *advisor) floor(hooksFound bool) []finding {
	t := slices.MaxFunc(slices.Collect(a.root.All()), func(x, y *timeline.Test) int { return cmp.Compare(x.Time(isWork), y.Time(isWork)) })
	saves := a.gain(a.with(map[*timeline.Test][]timeline.Step{t: slices.DeleteFunc(slices.Clone(t.Steps), isWork)}))
	part, d := longestPart(filter(t.Steps, isWork))
	if a.Ending != gotest.Finished || 2*t.Time(isWork) <= a.Duration() || saves < a.worth || hooksFound && part.Phase != timeline.Body {
		return nil
	}
	f := finding{Saves: saves, Floor: true, Remedy: "make it quicker, or split it into parallel tests"}
	f.Cause = fmt.Sprintf("%s is the floor: it takes %s by itself", t.Name, seconds(t.Time(isWork)))
	switch {
	case t == a.root:
		f.Cause = fmt.Sprintf("TestMain and the start of the program are the floor: they take %s", seconds(t.Time(isWork)))
		f.Remedy = "make them quicker, or use a fixture, for which only the tests that need it wait"
	case part.Phase == timeline.Waiting:
		f.Cause, f.Remedy = f.Cause+fmt.Sprintf(", %s of it for the fixture %q", seconds(d), part.Name), "make the fixture quicker"
	case part.Phase != timeline.Body:
		f.Cause += fmt.Sprintf(", %s of it in %s", seconds(d), cmp.Or(part.Name, "cleanups"))
		f.Remedy = "make it quicker, or use a fixture, for which only the tests that need it wait"
	}
	return []finding{f}
}
