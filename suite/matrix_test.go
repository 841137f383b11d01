package suite_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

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

// everywhere returns each of ops in every place.
func everywhere(ops ...scenario.Op) (faults []fault) {
	hooks := [][]string{
		{"SetupSuite", "TearDownSuite", "HandleStats"},
		{"SetupTest", "BeforeTest", "Body", "AfterTest", "TearDownTest"},
		{"SetupSubTest", "Body", "TearDownSubTest"},
	}
	registers := map[string]bool{"SetupSuite": true, "SetupTest": true, "BeforeTest": true, "SetupSubTest": true, "Body": true}
	for _, op := range ops {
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

var modes = []scenario.Mode{scenario.Plain, scenario.Verbose, scenario.JSON}

// variants returns a suite with the fault for each way to pause, again with only
// teardown hooks, and again in testify's order.
func variants(f fault) (scenarios []scenario.Scenario) {
	for _, pause := range pauses {
		s := build(pause, f)
		other, first := s, s
		first.TearDownFirst, first.Ordered, first.Contexts = true, len(scenarios)%2 == 0, true
		other.Hooks, other.Contexts = scenario.TeardownHooks, true
		scenarios = append(scenarios, s, other, first)
	}
	return scenarios
}

// checkEveryWay runs b in every mode, on Suite and on Basic.
func checkEveryWay(t *testing.T, b scenario.Batch) {
	for _, b.Basic = range []bool{false, true} {
		for _, b.Mode = range modes {
			b := b
			t.Run(fmt.Sprint(b.Mode, ",basic=", b.Basic), func(t *testing.T) { scenario.Check(t, b) })
		}
	}
}

func TestEveryFaultInEveryPlace(t *testing.T) {
	t.Parallel()
	var scenarios []scenario.Scenario
	for _, f := range everywhere(scenario.Faults...) {
		for _, s := range variants(f) {
			onWorker := s
			onWorker.Abandon = true
			scenarios = append(scenarios, s, onWorker)
		}
	}
	checkEveryWay(t, scenario.Batch{Scenarios: scenarios, Parallel: 4, Procs: 2, Keep: "A|B"})
}

// asRow moves the steps of TestA to a row, for a batch that keeps only the table.
func asRow(s scenario.Scenario) scenario.Scenario {
	s.Tests = map[string]scenario.Level{scenario.Rows[0]: s.Tests["TestA"]}
	return s
}

func TestEveryFaultInARow(t *testing.T) {
	t.Parallel()
	var scenarios []scenario.Scenario
	for _, f := range everywhere(scenario.Faults...) {
		for i, s := range variants(f) {
			s.Parallel = i%2 == 1 && !s.Ordered
			scenarios = append(scenarios, asRow(s))
		}
	}
	scenario.Check(t, scenario.Batch{Scenarios: scenarios, Mode: scenario.Plain, Parallel: 4, Procs: 2, Keep: scenario.Table})
	scenario.Check(t, scenario.Batch{Scenarios: scenarios, Mode: scenario.JSON, Basic: true, Parallel: 4, Procs: 2, Keep: scenario.Table})
}

func TestEveryFaultInAnIsolatedTest(t *testing.T) {
	t.Parallel()
	if !child.HasGo("go1.25") {
		t.Skip("no isolation")
	}
	mine := isolatedShare.nextOrAll(t)
	for n, pause := range pauses {
		var methods, rows []scenario.Scenario
		for i, f := range everywhere(append(scenario.Faults, scenario.Exit, scenario.Kill)...) {
			s := build(pause, f)
			s.Isolate, s.Parallel, s.TearDownFirst = true, i%2 == 0, i%3 == 0
			if inFirstProcess := f.hook == "HandleStats" && (f.op == scenario.Exit || f.op == scenario.Kill); mine(i+n) && !inFirstProcess {
				methods, rows = append(methods, s), append(rows, asRow(s))
			}
		}
		scenario.Check(t, scenario.Batch{Scenarios: methods, Mode: modes[n], Basic: n == 1, Parallel: 4, Procs: 2, Keep: "A"})
		if n == 0 {
			scenario.Check(t, scenario.Batch{Scenarios: rows, Mode: scenario.Verbose, Parallel: 4, Procs: 2, Keep: scenario.Table})
		}
	}
}

// hanging returns a batch in which all scenarios wait out their hangs at once.
func hanging(scenarios []scenario.Scenario) scenario.Batch {
	for i := range scenarios {
		scenarios[i].Hangs, scenarios[i].ParallelEntry = true, true
	}
	return scenario.Batch{Scenarios: scenarios, Mode: scenario.Plain, Parallel: len(scenarios), Procs: 2, Keep: "A|B"}
}

func TestHangFaultInEveryPlace(t *testing.T) {
	t.Parallel()
	var scenarios []scenario.Scenario
	for _, f := range everywhere(scenario.Hang) {
		scenarios = append(scenarios, variants(f)...)
	}
	b := hanging(scenarios)
	scenario.Check(t, b)
	b.Basic, b.Mode = true, scenario.JSON
	scenario.Check(t, b)
}

func TestCtrlCInEveryPlace(t *testing.T) {
	t.Parallel()
	for op, mode := range map[scenario.Op]scenario.Mode{scenario.Await: scenario.Verbose, scenario.Stuck: scenario.Plain} {
		var scenarios []scenario.Scenario
		others := everywhere(scenario.Error, scenario.Fatal, scenario.Panic)
		for i, f := range everywhere(op) {
			for n := 0; n < 4*len(pauses); n++ {
				s := build(pauses[n%len(pauses)], others[(i*5+n*7)%len(others)], f)
				s.ParallelEntry, s.TearDownFirst = true, n%4 == 0
				scenarios = append(scenarios, s)
			}
		}
		scenario.CheckInterrupted(t, scenario.Batch{Scenarios: scenarios, Mode: mode, Basic: op == scenario.Await, Parallel: 1000, Procs: 2})
	}
}

var seed = flag.Int64("seed", time.Now().Unix(), "picks the twentieth of the faults that runs where not all do")

// A share is one twentieth of a long test. Each round of -count takes the next.
type share struct{ round int64 }

var pairShare, hangShare, statusShare, isolatedShare share

// next returns a function that tells whether a case belongs to this round.
func (s *share) next(t *testing.T) func(int) bool {
	mine := *seed + s.round
	s.round++
	t.Logf("repeat this share with -seed=%d", mine)
	return func(n int) bool { return (int64(n)+mine)%20 == 0 }
}

// nextOrAll is next under -race or -short, and otherwise takes every case.
func (s *share) nextOrAll(t *testing.T) func(int) bool {
	if child.Race || testing.Short() {
		return s.next(t)
	}
	return func(int) bool { return true }
}

func TestEveryPairOfFaults(t *testing.T) {
	t.Parallel()
	faults, mine := everywhere(scenario.Faults...), pairShare.nextOrAll(t)
	for n, pause := range pauses {
		var scenarios []scenario.Scenario
		for i, first := range faults {
			for j, second := range faults[i:] {
				if mine(i + j) {
					s := build(pause, first, second)
					s.TearDownFirst = (i+j/20+n)%3 == 0 // so each pair has it with one of the pauses
					scenarios = append(scenarios, s)
				}
			}
		}
		for m, mode := range modes[:2] {
			b := scenario.Batch{Scenarios: scenarios, Mode: mode, Basic: (n+m)%2 == 1, Parallel: 4, Procs: 2, Keep: "A"}
			t.Run(fmt.Sprint(mode, ",pause=", n), func(t *testing.T) { scenario.Check(t, b) })
		}
	}
}

func TestHangBesideAnotherFault(t *testing.T) {
	t.Parallel()
	mine := hangShare.next(t)
	var scenarios []scenario.Scenario
	for i, hang := range everywhere(scenario.Hang) {
		for j, other := range everywhere(append(scenario.Faults, scenario.Hang)...) {
			if mine(i + j) {
				scenarios = append(scenarios, build(pauses[len(scenarios)%len(pauses)], other, hang))
			}
		}
	}
	scenario.Check(t, hanging(scenarios))
}

// One batch hides the exit status of each of its scenarios.
func TestExitStatusOfEachFault(t *testing.T) {
	t.Parallel()
	mine := statusShare.nextOrAll(t)
	for i, f := range everywhere(scenario.Faults...) {
		if mine(i) {
			scenario.Check(t, scenario.Batch{Scenarios: []scenario.Scenario{build(pauses[1], f)}, Mode: scenario.Plain, Parallel: 1, Procs: 2})
		}
	}
}
