package verify

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// A fault is one way in which a run of the plan differs from the baseline.
type fault struct {
	kind   kind
	tests  []string      // those that may have a part in it
	was    gotest.Result // the baseline's result, if a result has changed
	output string        // the test's output, or the runtime's report
}

// A kind says what was seen, in words that can follow a test's name.
type kind string

const (
	passed        kind = "passed"
	failed        kind = "failed"
	skipped       kind = "was skipped"
	missing       kind = "did not run"
	varied        kind = "varied"
	raced         kind = "raced"
	hung          kind = "hung"
	crashed       kind = "crashed"
	notBuilt      kind = "did not build"
	failedOutside kind = "failed outside any test"
)

func kindOf(result gotest.Result) kind {
	kinds := map[gotest.Result]kind{gotest.Pass: passed, gotest.Fail: failed, gotest.Skip: skipped, varies: varied}
	return cmp.Or(kinds[result], missing)
}

// A key tells whether two runs show the same fault. It leaves out the tests of
// an accident, which are those that happened to be running.
type key struct {
	kind kind
	test string
}

func (f fault) key() key {
	if f.isAccident() || len(f.tests) == 0 {
		return key{kind: f.kind}
	}
	return key{f.kind, f.tests[0]}
}

func (f fault) isAccident() bool { return f.kind == raced || f.kind == hung || f.kind == crashed }

// faults compares the latest run of the plan with the baseline. After an
// accident it looks no further, since other tests fail or go missing with it.
func (r *round) faults(omitted []string) []fault {
	faults := filter(accidents(r.last), func(f fault) bool { return len(f.tests) > 0 || !r.known[f.key()] })
	switch {
	case r.last.Ending == gotest.NotBuilt:
		faults = []fault{{kind: notBuilt, output: r.last.Output}}
	case len(faults) == 0:
		faults = r.differences(omitted)
	}
	if len(faults) == 0 && failsOutsideTests(r.last) && !r.known[key{kind: failedOutside}] {
		return []fault{{kind: failedOutside, output: r.last.Output}}
	}
	return faults
}

func failsOutsideTests(run *gotest.Run) bool {
	return run.Ending == gotest.Finished && !run.Passed && len(run.Failures()) == 0
}

// What the library and package testing say when a test fails for another's sake.
const (
	stoppedEarly = "stopped early: go test's -timeout"
	raceDetected = "race detected during execution of test"
)

// accidents returns the races in a run, and what cut it short.
func accidents(run *gotest.Run) (faults []fault) {
	for _, report := range run.Races {
		faults = append(faults, fault{kind: raced, tests: names(saying(run, raceDetected)), output: report})
	}
	switch stopped := saying(run, stoppedEarly); {
	case run.Ending == gotest.Hung || run.Ending == gotest.TimedOut || len(stopped) > 0:
		faults = append(faults, fault{kind: hung, tests: names(append(stopped, run.Running()...))})
	case run.Ending == gotest.Crashed:
		faults = append(faults, fault{kind: crashed, tests: names(crashers(run)), output: cmp.Or(run.Crash, run.Output)})
	}
	return faults
}

// saying returns the innermost failed tests, if they have printed text.
func saying(run *gotest.Run, text string) []*gotest.Test {
	says := func(t *gotest.Test) bool { return t.Result == gotest.Fail && strings.Contains(t.Output, text) }
	return filter(run.Tests, func(t *gotest.Test) bool { return says(t) && !slices.ContainsFunc(t.Children, says) })
}

// crashers returns the tests that may have crashed. Package testing fails a
// test that panics on its own goroutine, so then that was the last to fail.
func crashers(run *gotest.Run) []*gotest.Test {
	if failures := run.Failures(); len(failures) > 0 && strings.Contains(run.Crash, "\ntesting.tRunner.func1") {
		return []*gotest.Test{slices.MaxFunc(failures, func(a, b *gotest.Test) int { return a.End.Compare(b.End) })}
	}
	return run.Running()
}

func names(tests []*gotest.Test) (list []string) {
	for _, t := range tests {
		list = append(list, t.Name)
	}
	return list
}

// differences returns a fault for each test whose result has changed, failures
// first. It leaves out a test that has only followed one of its subtests.
func (r *round) differences(omitted []string) (faults []fault) {
	now, outputs, followers := resultsOf(r.last), map[string]string{}, map[key]bool{}
	for _, t := range r.last.Tests {
		if t.Result == gotest.Fail {
			now[t.Name], outputs[t.Name] = gotest.Fail, t.Output
		}
	}
	for _, name := range r.compared(now, omitted) {
		if was, kind := r.results[name], kindOf(now[name]); was != now[name] {
			faults = append(faults, fault{kind, []string{name}, was, outputs[name]})
			for _, above := range prefixes(name)[1:] {
				followers[key{kind, above}] = kind == failed || kind == passed
			}
		}
	}
	order := []kind{failed, skipped, varied, missing, passed}
	slices.SortStableFunc(faults, func(a, b fault) int { return slices.Index(order, a.kind) - slices.Index(order, b.kind) })
	return filter(faults, func(f fault) bool { return !r.known[f.key()] && !followers[f.key()] })
}

// prefixes returns a test's name, and then those that its ancestors could have,
// innermost first. The last is "", for the package.
func prefixes(name string) []string {
	list := []string{name}
	for name != "" {
		name = name[:max(0, strings.LastIndexByte(name, '/'))]
		list = append(list, name)
	}
	return list
}

// compared returns the names, old and new, of which the baseline is sure. That
// excludes a new one whose siblings' names vary, as random ones do.
func (r *round) compared(now map[string]gotest.Result, omitted []string) []string {
	unsure := map[string]bool{}
	for name, result := range r.results {
		if result == varies {
			unsure[name], unsure[r.parentOf(name)] = true, true
		}
	}
	all := maps.Clone(now)
	maps.Copy(all, r.results)
	return filter(slices.Sorted(maps.Keys(all)), func(name string) bool {
		root := gotest.Root(name)
		if _, excluded := r.excluded[root]; excluded || slices.Contains(omitted, root) {
			return false
		}
		if result, old := r.results[name]; old {
			return result != varies
		}
		return !unsure[r.parentOf(name)]
	})
}

// parentOf returns the nearest ancestor of a test that the baseline has, or "".
func (r *round) parentOf(name string) string {
	above := prefixes(name)[1:]
	return above[slices.IndexFunc(above, func(name string) bool { return name == "" || r.results[name] != "" })]
}

// mentions reports whether a function of the given name, or a method of the
// type of that name, is in the stacks that caused an accident.
func (f fault) mentions(name string) bool {
	stacks := f.output
	if f.kind == crashed {
		stacks = firstGoroutine.FindString(stacks)
	}
	return f.isAccident() && regexp.MustCompile(`\.(\(\*)?`+regexp.QuoteMeta(name)+`[.()\[]`).MatchString(stacks)
}

var firstGoroutine = regexp.MustCompile(`(?m)^goroutine .*\n(.+\n)*`)
