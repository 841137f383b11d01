package suite_test

import (
	"fmt"
	"testing"

	"github.com/parasuite/parasuite/internal/testkit/child"
	"github.com/parasuite/parasuite/internal/testkit/scenario"
)

func TestMain(m *testing.M) { child.Main(m) }

// A fault is a step at the end of a hook or body, or in a cleanup that it registers.
type fault struct {
	depth   int // 0 for the suite, 1 for a test, 2 for its subtest
	hook    string
	cleanup bool
	op      scenario.Op
}

func allFaults() (faults []fault) {
	hooks := [][]string{
		{"SetupSuite", "TearDownSuite", "HandleStats"},
		{"SetupTest", "BeforeTest", "Body", "AfterTest", "TearDownTest"},
		{"SetupSubTest", "Body", "TearDownSubTest"},
	}
	registers := map[string]bool{"SetupSuite": true, "SetupTest": true, "BeforeTest": true, "SetupSubTest": true, "Body": true}
	for _, op := range scenario.Faults {
		for depth, names := range hooks {
			for _, hook := range names {
				faults = append(faults, fault{depth, hook, false, op})
				if registers[hook] {
					faults = append(faults, fault{depth, hook, true, op})
				}
			}
		}
	}
	return faults
}

// build returns a suite whose TestA has a subtest. Both begin with pause.
func build(pause []scenario.Step, faults ...fault) scenario.Scenario {
	levels := []scenario.Level{{}, {}, {}}
	levels[1]["Body"] = append(append([]scenario.Step(nil), pause...), scenario.Step{Op: scenario.Run, Sub: levels[2]})
	levels[2]["Body"] = append([]scenario.Step(nil), pause...)
	for _, f := range faults {
		steps, step := levels[f.depth][f.hook], scenario.Step{Op: f.op}
		if f.cleanup {
			levels[f.depth][f.hook] = append([]scenario.Step{{Op: scenario.Cleanup, Steps: []scenario.Step{step}}}, steps...)
		} else {
			levels[f.depth][f.hook] = append(steps, step)
		}
	}
	return scenario.Scenario{Suite: levels[0], Tests: map[string]scenario.Level{"TestA": levels[1]}}
}

var pauses = [][]scenario.Step{nil, {{Op: scenario.Parallel}}, {{Op: scenario.RawParallel}}}

func TestEveryFaultInEveryPlace(t *testing.T) {
	t.Parallel()
	var scenarios []scenario.Scenario
	for _, f := range allFaults() {
		for _, pause := range pauses {
			s := build(pause, f)
			scenarios = append(scenarios, s)
			s.Hooks, s.Contexts = scenario.TeardownHooks, true
			scenarios = append(scenarios, s)
		}
	}
	for _, mode := range []scenario.Mode{scenario.Plain, scenario.Verbose, scenario.JSON} {
		t.Run(string(mode), func(t *testing.T) {
			scenario.Check(t, scenario.Batch{Scenarios: scenarios, Mode: mode, Parallel: 4, Procs: 2, Keep: "A|B"})
		})
	}
}

// shares spreads a long test over the rounds of -count=20, under -race or -short.
type shares struct{ round int }

var pairShares, statusShares shares

// next returns a function that tells whether a case belongs to this round.
func (s *shares) next() func(int) bool {
	s.round++
	round := s.round
	return func(n int) bool { return !child.Race && !testing.Short() || n%20 == round%20 }
}

func TestEveryPairOfFaults(t *testing.T) {
	t.Parallel()
	faults, mine := allFaults(), pairShares.next()
	for _, pause := range pauses[:2] {
		var scenarios []scenario.Scenario
		for i, first := range faults {
			for j, second := range faults[i:] {
				if mine(i + j) {
					scenarios = append(scenarios, build(pause, first, second))
				}
			}
		}
		for _, mode := range []scenario.Mode{scenario.Plain, scenario.Verbose} {
			t.Run(fmt.Sprint(mode, ",parallel=", pause != nil), func(t *testing.T) {
				scenario.Check(t, scenario.Batch{Scenarios: scenarios, Mode: mode, Parallel: 4, Procs: 2, Keep: "A"})
			})
		}
	}
}

// One batch hides the exit status of each of its scenarios.
func TestExitStatusOfEachFault(t *testing.T) {
	t.Parallel()
	mine := statusShares.next()
	for i, f := range allFaults() {
		if mine(i) {
			scenario.Check(t, scenario.Batch{Scenarios: []scenario.Scenario{build(pauses[1], f)}, Mode: scenario.Plain, Parallel: 1, Procs: 2})
		}
	}
}
