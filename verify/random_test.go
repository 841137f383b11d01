package verify

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/parasuite/parasuite/internal/testkit/scenario"
)

var (
	suites = flag.Int("suites", 1000, "run at least this many random suites, or a tenth under -short")
	seed   = flag.Uint64("seed", 1, "seed of the random suites")
)

func howMany() int {
	if testing.Short() {
		return *suites / 10
	}
	return *suites
}

// TestRandomSuites runs batches of suites, each in a process of its own, and
// compares them with the oracle. On a mismatch rapid shrinks the batch.
// It is not parallel, since rapid takes its seed from a flag that all tests read.
func TestRandomSuites(t *testing.T) {
	dependOnCheckout(t)
	require.NoError(t, flag.Set("rapid.nofailfile", "true"))
	ran, batches := 0, 0
	for round := uint64(0); ran < howMany() && !t.Failed(); round++ {
		require.NoError(t, flag.Set("rapid.seed", fmt.Sprint(*seed+round*math.MaxUint32)))
		rapid.Check(t, func(t *rapid.T) {
			b := batch(t)
			scenario.Check(t, b)
			ran, batches = ran+len(b.Scenarios), batches+1
		})
	}
	t.Logf("%d suites in %d processes, with -seed=%d", ran, batches, *seed)
}

// TestRandomSuitesWithHangs runs a twentieth as many, in batches that wait out their
// hangs at once. That is too slow to shrink.
func TestRandomSuitesWithHangs(t *testing.T) {
	t.Parallel()
	dependOnCheckout(t)
	const size = 50
	for first := 0; first < howMany()/20; first += size {
		b := scenario.Batch{Mode: scenario.Verbose, Basic: first/size%2 == 0, Parallel: 1000, Procs: 2}
		b.Scenarios = examplesOf(hangingSuite, first, size)
		scenario.Check(t, b)
	}
}

// TestRandomSuitesWithCtrlC runs a fifth as many, which wait for Ctrl-C or are stuck.
func TestRandomSuitesWithCtrlC(t *testing.T) {
	t.Parallel()
	dependOnCheckout(t)
	const size = 200
	for first := 0; first < howMany()/5; first += size {
		b := scenario.Batch{Mode: scenario.Plain, Basic: first/size%2 == 0, Parallel: 5000, Procs: 2}
		b.Scenarios = examplesOf(waitingSuite, first, size)
		scenario.CheckInterrupted(t, b)
	}
}

// examplesOf returns n of the scenarios that generate makes from the seed, beginning at number first.
func examplesOf(generate func(*rapid.T) scenario.Scenario, first, n int) (all []scenario.Scenario) {
	for i := range n {
		all = append(all, rapid.Custom(generate).Example(int(*seed)+first+i))
	}
	return all
}

func waitingSuite(t *rapid.T) scenario.Scenario {
	s := oneSuite(t, append([]scenario.Op{scenario.Stuck, scenario.Await}, scenario.Faults...))
	s.Hooks, s.ParallelEntry, s.Timeout, s.Abandon, s.Interrupt = scenario.AllHooks, true, false, false, false
	return s
}

// TestRandomIsolatedSuites runs a tenth as many, with a process for each test.
func TestRandomIsolatedSuites(t *testing.T) {
	t.Parallel()
	dependOnCheckout(t)
	const size = 10
	for first := 0; first < howMany()/10; first += size {
		b := scenario.Batch{Mode: []scenario.Mode{scenario.Verbose, scenario.Plain, scenario.JSON}[first/size%3], Basic: first/size%2 == 0, Parallel: 4, Procs: 2}
		for i := range size {
			b.Scenarios = append(b.Scenarios, rapid.Custom(isolatedSuite).Example(int(*seed)+first+i))
		}
		scenario.Check(t, b)
	}
}

// isolatedSuite has deaths or pauses. With both, what has happened before a death would depend on timing.
func isolatedSuite(t *rapid.T) scenario.Scenario {
	faults, without := scenario.Faults, []scenario.Op{}
	if maybe(t) {
		faults, without = append([]scenario.Op{scenario.Exit, scenario.Kill}, faults...), []scenario.Op{scenario.Parallel, scenario.RawParallel}
	}
	s := oneSuite(t, faults)
	s.Isolate, s.Ordered, s.Serial = true, false, nil
	for _, level := range s.Tests {
		drop(level, without...)
	}
	drop(s.Suite, scenario.Run)
	delete(s.Suite, "HandleStats") // it runs in the first process
	return s
}

// drop removes steps from a level and its subtests.
func drop(level scenario.Level, ops ...scenario.Op) {
	var from func([]scenario.Step) []scenario.Step
	from = func(steps []scenario.Step) []scenario.Step {
		for i, step := range steps {
			steps[i].Steps = from(step.Steps)
			drop(step.Sub, ops...)
		}
		return slices.DeleteFunc(steps, func(step scenario.Step) bool { return slices.Contains(ops, step.Op) })
	}
	for hook, steps := range level {
		level[hook] = from(steps)
	}
}

func hangingSuite(t *rapid.T) scenario.Scenario {
	s := oneSuite(t, append([]scenario.Op{scenario.Hang}, scenario.Faults...))
	s.Hangs, s.ParallelEntry = true, true
	return s
}

func pick[V any](t *rapid.T, values ...V) V { return rapid.SampledFrom(values).Draw(t, "pick") }

func maybe(t *rapid.T) bool { return rapid.Bool().Draw(t, "maybe") }

func filter(t *rapid.T) string {
	return pick(t, "", "", "", "", "", "", "", "", "", "TestA", "Test[BC]", "[CT]$|TestB", "Test")
}

func batch(t *rapid.T) scenario.Batch {
	b := scenario.Batch{
		Mode:     pick(t, scenario.Verbose, scenario.Plain, scenario.JSON),
		Basic:    maybe(t),
		Parallel: pick(t, 1, 2, 3, 8, 64),
		Procs:    pick(t, 2, 1, 4, 16),
		Run:      filter(t), Skip: filter(t), Keep: filter(t), Drop: filter(t),
		Shuffle: maybe(t),
	}
	for range rapid.IntRange(1, 40).Draw(t, "suites") {
		b.Scenarios = append(b.Scenarios, oneSuite(t, scenario.Faults))
	}
	return b
}

func oneSuite(t *rapid.T, faults []scenario.Op) scenario.Scenario {
	s := scenario.Scenario{
		Hooks:         pick(t, scenario.AllHooks, scenario.AllHooks, scenario.AllHooks, scenario.SetupHooks, scenario.TeardownHooks, scenario.NoHooks),
		ParallelEntry: maybe(t), Parallel: maybe(t), Inherit: maybe(t), Timeout: maybe(t), Abandon: maybe(t), Interrupt: maybe(t), Contexts: maybe(t),
		Serial: pick(t, nil, []string{"TestB"}, []string{"TestA", "TestC"}, []string{scenario.Table}),
		Tests:  map[string]scenario.Level{},
	}
	s.TearDownFirst, s.Ordered = maybe(t), !s.Parallel && pick(t, false, false, true)
	// Limits promise nothing beside T().Parallel, so a suite has one or the other.
	g := generator{t, pick(t, scenario.Acquire, scenario.Acquire, scenario.RawParallel), faults}
	s.Suite = g.level(0, "SetupSuite", "TearDownSuite", "HandleStats")
	for _, name := range slices.Concat(scenario.Methods[:3], scenario.Rows) {
		s.Tests[name] = g.level(1, "SetupTest", "BeforeTest", "Body", "AfterTest", "TearDownTest")
	}
	return s
}

type generator struct {
	*rapid.T
	extra  scenario.Op
	faults []scenario.Op
}

var teardowns = []string{"TearDownSuite", "HandleStats", "AfterTest", "TearDownTest", "TearDownSubTest"}

func (g generator) level(depth int, hooks ...string) scenario.Level {
	level := scenario.Level{}
	for _, hook := range hooks {
		if hook == "Body" {
			level[hook] = g.steps(depth, 5, false)
		} else if pick(g.T, false, false, true) {
			level[hook] = g.steps(depth, 2, slices.Contains(teardowns, hook))
		}
	}
	return level
}

func (g generator) steps(depth, most int, teardown bool) (steps []scenario.Step) {
	for range rapid.IntRange(0, most).Draw(g.T, "steps") {
		steps = append(steps, g.step(depth, teardown))
	}
	return steps
}

func (g generator) step(depth int, teardown bool) scenario.Step {
	const fault = scenario.Error
	op := pick(g.T, scenario.Parallel, scenario.Run, g.extra, fault, scenario.Cleanup, scenario.Run, fault, scenario.Go)
	switch {
	case op == scenario.Run && depth < 3:
		return scenario.Step{Op: op, Sub: g.level(depth+1, "SetupSubTest", "Body", "TearDownSubTest")}
	case op == scenario.Cleanup && depth < 4:
		return scenario.Step{Op: op, Steps: g.steps(depth+1, 2, true)}
	case op == scenario.Acquire:
		return scenario.Step{Op: op, Limits: rapid.SliceOfN(rapid.IntRange(0, len(scenario.LimitSizes)-1), 1, 3).Draw(g.T, "limits")}
	case op == scenario.Go:
		return scenario.Step{Op: op, Steps: pick(g.T, nil, []scenario.Step{{Op: pick(g.T, scenario.Fatal, scenario.Panic, scenario.Goexit)}})}
	case op == scenario.Parallel, op == scenario.RawParallel && depth > 0 && !teardown:
		return scenario.Step{Op: op}
	}
	return scenario.Step{Op: pick(g.T, g.faults...)}
}
