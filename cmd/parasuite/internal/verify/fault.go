package verify

import (
	"cmp"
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
	kinds := map[gotest.Result]kind{gotest.Pass: passed, gotest.Fail: failed, gotest.Skip: skipped, varies: varied, onlyRaced: raced}
	return cmp.Or(kinds[result], missing)
}

// A key tells whether two runs show the same fault. It leaves out the tests of
// an accident, which are those that happened to be running.
type key struct {
	kind  kind
	where string // a test or, for a race, the functions that race
}

func (f fault) key() key {
	switch {
	case f.kind == raced:
		return key{raced, strings.Join(slices.Sorted(slices.Values(f.racers())), " ")}
	case f.isAccident() || len(f.tests) == 0:
		return key{kind: f.kind}
	}
	return key{f.kind, f.tests[0]}
}

func (f fault) isAccident() bool { return f.kind == raced || f.kind == hung || f.kind == crashed }

// stoppedEarly is what the library says when a test fails for the sake of -timeout.
const stoppedEarly = "stopped early: go test's -timeout"

// accident returns what cut a run short, if anything did.
func accident(run *gotest.Run) []fault {
	switch stopped := saying(run, stoppedEarly); {
	case run.Ending == gotest.Hung || run.Ending == gotest.TimedOut || len(stopped) > 0:
		return []fault{{kind: hung, tests: names(append(stopped, run.Running()...))}}
	case run.Ending == gotest.Crashed:
		return []fault{{kind: crashed, tests: names(crashers(run)), output: cmp.Or(run.Crash, run.Output)}}
	}
	return nil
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

// raceDetected is what package testing says of each test that was running during a race.
const raceDetected = "race detected during execution of test"

// races returns a fault for each report of the race detector.
func races(run *gotest.Run) (faults []fault) {
	running := names(saying(run, raceDetected))
	for _, race := range run.Races {
		f := fault{kind: raced, output: race.Report}
		if race.Test != nil {
			f.tests = []string{race.Test.Name}
		} else {
			f.tests = narrow(running, func(test string) bool {
				return slices.ContainsFunc(strings.Split(test, "/"), f.mentions)
			})
			f.tests = narrow(f.tests, func(test string) bool { return slices.ContainsFunc(strings.Split(test, "/")[1:], f.mentions) })
		}
		faults = append(faults, f)
	}
	return faults
}

var (
	access = regexp.MustCompile(`(?m)^ *(?:Previous )?(?:[Aa]tomic )?(?:[Rr]ead|[Ww]rite) at .*\n(?: *\S+\(\)\n.*\n)*`)
	frame  = regexp.MustCompile(`(?m)^ *(?:\S*/)?(\S+)\(\)$`)
)

// racers returns the function that makes each access of a race.
func (f fault) racers() (funcs []string) {
	for _, stack := range access.FindAllString(f.output, -1) {
		frames := frame.FindAllStringSubmatch(stack, -1)
		if i := slices.IndexFunc(frames, func(m []string) bool { return !strings.HasPrefix(m[1], "runtime.") }); i >= 0 {
			funcs = append(funcs, frames[i][1])
		}
	}
	return funcs
}

// mentions reports whether a function of the given name, or a method of the
// type of that name, is in the stacks that caused an accident.
func (f fault) mentions(name string) bool {
	stacks := f.output
	if f.kind == crashed {
		stacks = firstGoroutine.FindString(stacks)
	}
	return f.isAccident() && slices.ContainsFunc([]string{"." + name + "(", "." + name + ".", "." + name + "[", ".(*" + name + ")", ".(*" + name + "["},
		func(text string) bool { return strings.Contains(stacks, text) })
}

var firstGoroutine = regexp.MustCompile(`(?m)^goroutine .*\n(.+\n)*`)
