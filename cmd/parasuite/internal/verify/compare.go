package verify

import (
	"maps"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// faults compares the latest run of the plan with the baseline. After a hang or
// a crash it looks no further, since other tests fail or go missing with it.
func (r *round) faults() []fault {
	if r.last.Ending == gotest.NotBuilt {
		return []fault{{kind: notBuilt, output: r.last.Output}}
	}
	if faults := filter(accident(r.last), func(f fault) bool { return len(f.tests) > 0 || !r.known[f.key()] }); len(faults) > 0 {
		return faults
	}
	faults := slices.Concat(r.newRaces(), r.differences(), r.worsened())
	if len(faults) == 0 && len(r.last.Races) == 0 && failsOutsideTests(r.last) && !r.known[key{kind: failedOutside}] {
		return []fault{{kind: failedOutside, output: r.last.Output}}
	}
	return faults
}

// newRaces leaves out the races that the tests have as they are. Within a test's
// own process no other test has a part in a race, so that one is new only if its
// top-level test used to pass under the race detector.
func (r *round) newRaces() (faults []fault) {
	racyRoots := map[string]bool{}
	for unit := range r.racy {
		racyRoots[gotest.Root(unit)] = true
	}
	for i, f := range races(r.last) {
		if !r.known[f.key()] && (r.last.Races[i].Test == nil || !racyRoots[gotest.Root(f.tests[0])]) {
			faults = append(faults, f)
		}
	}
	return faults
}

func failsOutsideTests(run *gotest.Run) bool {
	return run.Ending == gotest.Finished && !run.Passed && len(run.Failures()) == 0
}

// onlyRaced is the result of a test that failed for nothing but a race. That
// race is a fault of its own, or an old one, and may be another test's.
const onlyRaced gotest.Result = "raced"

func resultOf(t *gotest.Test) gotest.Result {
	if t.Result != gotest.Fail || strings.Contains(t.Output, "Error Trace:") {
		return t.Result
	}
	hasRace := strings.Contains(t.Output, raceDetected) || strings.Contains(t.Output, "WARNING: DATA RACE")
	for _, child := range t.Children {
		result := resultOf(child)
		if hasRace = hasRace || result == onlyRaced; result == gotest.Fail {
			return gotest.Fail
		}
	}
	if hasRace {
		return onlyRaced
	}
	return gotest.Fail
}

// resultsOf returns the result of each test in a run, which may repeat them.
func resultsOf(run *gotest.Run) map[string]gotest.Result {
	results, times := map[string]gotest.Result{}, map[string]int{}
	for _, t := range run.Tests {
		result := resultOf(t)
		if times[t.Name]++; times[t.Name] == 1 || results[t.Name] == onlyRaced {
			results[t.Name] = result
		} else if results[t.Name] != result && result != onlyRaced {
			results[t.Name] = varies
		}
	}
	for name, n := range times {
		if n != times[gotest.Root(name)] {
			results[name] = varies
		}
	}
	return results
}

// differences returns a fault for each test whose result has changed, failures
// first. It leaves out a test that has only followed one of its subtests.
func (r *round) differences() (faults []fault) {
	now, outputs, followers := resultsOf(r.last), map[string]string{}, map[key]bool{}
	for _, t := range r.last.Tests {
		if resultOf(t) == gotest.Fail {
			now[t.Name], outputs[t.Name] = gotest.Fail, t.Output
		}
	}
	for _, name := range r.compared(now) {
		if was, kind := r.results[name], kindOf(now[name]); was != now[name] && now[name] != onlyRaced && was != onlyRaced {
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

// compared returns the names, old and new, of which the baseline is sure. That
// excludes a new one whose siblings' names vary, as random ones do, and a test
// that holds an excluded or a varying one.
func (r *round) compared(now map[string]gotest.Result) []string {
	unsure := map[string]bool{}
	for name, result := range r.results {
		if result == varies {
			unsure[name], unsure[r.parentOf(name)] = true, true
		}
	}
	all := maps.Clone(now)
	maps.Copy(all, r.results)
	return filter(slices.Sorted(maps.Keys(all)), func(name string) bool {
		if result, old := r.results[name]; old {
			return result != varies && r.isWanted(name)
		}
		return !unsure[r.parentOf(name)] && r.isWanted(name)
	})
}

// parentOf returns the nearest ancestor of a test that the baseline has, or "".
func (r *round) parentOf(name string) string {
	above := prefixes(name)[1:]
	return above[slices.IndexFunc(above, func(name string) bool { return name == "" || r.results[name] != "" })]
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
