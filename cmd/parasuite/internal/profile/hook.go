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
	hook  func(timeline.Step) bool
}

func isHook(s timeline.Step) bool {
	return s.Op == timeline.Work && (s.Phase == timeline.Setup || s.Phase == timeline.Teardown) && s.Name != "" && s.Name != "Cleanup"
}

func isSuiteHook(s timeline.Step) bool { return isHook(s) && strings.HasSuffix(s.Name, "Suite") }

func isTestHook(s timeline.Step) bool { return isHook(s) && !isSuiteHook(s) }

// isProcessSetup reports whether s is work that each process of an isolated suite repeats.
func isProcessSetup(s timeline.Step) bool {
	return isHook(s) || s.Op == timeline.Work && s.Phase == timeline.Waiting && s.Name != ""
}

func (a *advisor) hooks() (findings []finding) {
	suites := repetition{above: a.root, hook: isSuiteHook}
	for t := range a.root.All() {
		if len(t.Suites) == 0 {
			continue
		}
		r, remedy := repetition{t, slices.Collect(t.All())[1:], isTestHook}, "do it once in SetupSuite and share the result by G or Options.Inherit, or use a fixture"
		if slices.ContainsFunc(t.Suites, func(s timeline.Span) bool { return s.Isolate }) {
			r.hook, remedy = isProcessSetup, "each isolated test repeats it in its own process, so do it once with suite.NewSharedFixture"
		} else if suites.isMost(t) {
			suites.tests = append(suites.tests, t)
		}
		if r.isMost(t) {
			findings = append(findings, a.once(r, remedy)...)
		}
	}
	return append(findings, a.once(suites, "use one fixture for all of these suites")...)
}

// isMost reports whether the hooks are more than half of the work at and below suite.
func (r repetition) isMost(suite *timeline.Test) bool {
	var hooks, all time.Duration
	for t := range suite.All() {
		hooks, all = hooks+t.Time(r.hook), all+work(t)
	}
	return 2*hooks > all
}

func isWork(s timeline.Step) bool { return s.Op == timeline.Work }

// work returns how long t itself worked, without its subtests and its waits for other tests.
func work(t *timeline.Test) time.Duration { return t.Time(isWork) }

// once returns a finding if it pays to run the hooks of r only once. That one
// time is as long as the shortest that was measured, which waited least for a core.
func (a *advisor) once(r repetition, remedy string) []finding {
	tests := filter(r.tests, r.matters)
	if len(tests) < 2 || total(tests, r.hook) < a.worth {
		return nil
	}
	longestFirst(tests, func(t *timeline.Test) time.Duration { return t.Time(r.hook) })
	steps := map[*timeline.Test][]timeline.Step{}
	for _, t := range tests {
		steps[t] = slices.DeleteFunc(slices.Clone(t.Steps), r.hook)
	}
	begin := 1 + slices.IndexFunc(r.above.Steps, func(s timeline.Step) bool { return s.Op == timeline.Pause })
	steps[r.above] = slices.Insert(slices.Clone(r.above.Steps), begin, filter(tests[len(tests)-1].Steps, r.hook)...)
	if saves := a.gain(a.with(steps)); saves >= a.worth {
		return []finding{{Cause: r.cause(tests), Remedy: remedy + "; safe only if these tests share nothing that they change", Saves: saves}}
	}
	return nil
}

// total adds up the matching steps of tests. No remedy for those steps can save more.
func total(tests []*timeline.Test, match func(timeline.Step) bool) (d time.Duration) {
	for _, t := range tests {
		d += t.Time(match)
	}
	return d
}

// minHook is the time below which a hook counts as empty.
const minHook = 100 * time.Microsecond

func (r repetition) matters(t *timeline.Test) bool { return t.Time(r.hook) >= minHook }

// cause names the hook of r that takes longest, and the suites.
func (r repetition) cause(tests []*timeline.Test) string {
	var steps []timeline.Step
	var suites []unit
	for _, t := range tests {
		steps, suites = append(steps, filter(t.Steps, r.hook)...), append(suites, unit{name: t.Name})
	}
	where := r.above.Name
	if r.above.Parent == nil {
		where = nameList(suites)
	}
	hook, d := longestPart(steps)
	if hook.Phase == timeline.Waiting {
		return fmt.Sprintf("most of the time in %s is setup: the fixture %q takes %s in all", where, hook.Name, seconds(d))
	}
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
	tests := a.all()
	longestFirst(tests, work)
	t := tests[0]
	saves := a.gain(a.with(map[*timeline.Test][]timeline.Step{t: slices.DeleteFunc(slices.Clone(t.Steps), isWork)}))
	part, d := longestPart(filter(t.Steps, isWork))
	if a.Ending != gotest.Finished || 2*work(t) <= a.Duration() || saves < a.worth || hooksFound && part.Phase != timeline.Body {
		return nil
	}
	f := finding{Saves: saves, AtMost: true, Remedy: "make it quicker, or split it into parallel tests"}
	f.Cause = fmt.Sprintf("%s is the floor: it takes %s by itself", t.Name, seconds(work(t)))
	switch {
	case t == a.root:
		f.Cause = fmt.Sprintf("TestMain and the start of the program are the floor: they take %s", seconds(work(t)))
		f.Remedy = "make them quicker, or use a fixture, for which only the tests that need it wait"
	case part.Phase == timeline.Waiting:
		f.Cause, f.Remedy = f.Cause+fmt.Sprintf(", %s of it for the fixture %q", seconds(d), part.Name), "make the fixture quicker"
	case part.Phase != timeline.Body:
		f.Cause += fmt.Sprintf(", %s of it in %s", seconds(d), cmp.Or(part.Name, "cleanups"))
		f.Remedy = "make it quicker, or use a fixture, for which only the tests that need it wait"
	}
	return []finding{f}
}
