package verify

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/source"
)

// threeSuites declares A, B and C, each with the methods TestX, TestY and TestZ.
// SETUP stands for the body of B's SetupTest, and BODY for that of its TestX and TestY.
var threeSuites = func() (code string) {
	for _, name := range []string{"A", "B", "C"} {
		suite := `type S struct{ suite.Suite }
			func TestS(t *testing.T) { suite.Run(t, new(S)) }
			func (s *S) SetupTest()  { SETUP }
			func (s *S) TestX()      { BODY }
			func (s *S) TestY()      { BODY }
			func (s *S) TestZ()      {}
			`
		if name != "B" {
			suite = strings.NewReplacer("SETUP", "", "BODY", "").Replace(suite)
		}
		code += regexp.MustCompile(`S\b`).ReplaceAllString(suite, name)
	}
	return code + "var n int"
}()

// A world stands in for one call of go test on threeSuites and the parallel test
// TestPlain. They all pass, unless a scenario says otherwise.
type world struct {
	gotest.Run
	request
	suites map[string]*subject // empty unless the plan is applied
	slots  int
	serial int // of the call
}

// A simulation says how a world is made.
type simulation struct {
	setup, body string
	slow        bool                     // B's methods take a second each, and not a microsecond
	times       map[string]time.Duration // of some methods, by their full names
	overhead    time.Duration            // of a process for a test
	cores       int                      // 2 if it is 0
	scenario    func(*world)             // it is called for each run of the binary
}

func (w *world) add(parent *gotest.Test, name string, start time.Time, d time.Duration) *gotest.Test {
	t := &gotest.Test{Name: name, Parent: parent, Result: gotest.Pass, Start: start, End: start.Add(d), Elapsed: d}
	if parent != nil {
		t.Name = parent.Name + "/" + name
	}
	if skip, _ := w.flags.Lookup("skip"); slices.ContainsFunc(alternative.FindAllString(skip, -1), func(p string) bool { return matchesWhole(p, t.Name) }) {
		return nil
	}
	if w.Tests = append(w.Tests, t); parent != nil {
		parent.Children = append(parent.Children, t)
	}
	for ; parent != nil && t.End.After(parent.End); parent = parent.Parent {
		parent.End = t.End
	}
	if t.End.After(w.End) {
		w.End = t.End
	}
	return t
}

var alternative = regexp.MustCompile(`[^()|]*\([^)]*\)\$`)

func matchesWhole(pattern, name string) bool {
	return regexp.MustCompile("^" + strings.NewReplacer("^", "", "$", "").Replace(pattern) + "$").MatchString(name)
}

func (w *world) addSubtestToY(name string) {
	if t := w.find("TestB/TestY"); t != nil {
		w.add(t, name, t.Start, 0)
	}
}

// find returns the latest run of a test, or nil.
func (w *world) find(name string) *gotest.Test {
	for _, t := range slices.Backward(w.Tests) {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// set gives a test a result, if it runs at all, and reports whether it does.
func (w *world) set(name string, result gotest.Result, output string) bool {
	t := w.find(name)
	if t != nil {
		t.Result, t.Output = result, output
		for p := t; p != nil && (result == gotest.Fail || result == gotest.Unfinished); p = p.Parent {
			p.Result, w.Passed = result, false
		}
	}
	return t != nil
}

func (w *world) fail(name string) { w.set(name, gotest.Fail, "    a_test.go:7: no luck\n") }

// stop cuts the run short in a test.
func (w *world) stop(ending gotest.Ending, name, crash string) {
	if w.set(name, gotest.Unfinished, "") {
		w.Ending, w.Crash = ending, crash
	}
}

// raceInY reports a race, which in one process also fails a test that runs beside it.
func (w *world) raceInY(function string) {
	const name = "TestB/TestY"
	if !w.flags.Has("race") || !w.set(name, gotest.Fail, raceDetected) {
		return
	}
	race := gotest.Race{Report: "Write at 0x1 by goroutine 7:\n  runtime.mapassign()\n    map.go:1\n  example.com/m." + function + "()\n    a.go:1\n"}
	if w.is("B", "isolated") {
		race.Test = w.find(name)
	} else if w.is("B", "together") {
		w.set("TestB/TestZ", gotest.Fail, raceDetected)
	}
	w.Races = append(w.Races, race)
}

// is reports whether the description of a suite's plan has a word.
func (w *world) is(suite, word string) bool {
	return w.suites[suite] != nil && slices.Contains(strings.Fields(describe(w.suites[suite])), word)
}

// overlaps reports whether a method of B runs beside the others.
func (w *world) overlaps(method string) bool {
	b := w.suites["B"]
	return b != nil && !b.isLeft() && b.Mode != plan.AsIs && !b.isSerial(method)
}

func (w *world) moved(suite string) bool { return w.after && !w.is(suite, "left") }

func describe(s *subject) string {
	if s.isLeft() {
		return "left"
	}
	text := []string{"sequential", "isolated", "together"}[s.Mode]
	for _, e := range s.NewlySerial() {
		text += " -" + strings.TrimPrefix(e.Test, "Test")
	}
	if s.isBeside() {
		text += " beside"
	}
	return text
}

// runBinary adds one run of the binary to w. All top-level tests start at once,
// and B's methods take turns if there are too few slots for them.
func (sim simulation) runBinary(w *world) {
	start := w.End
	for _, name := range []string{"A", "B", "C"} {
		root, at := w.add(nil, "Test"+name, start, 0), start
		for _, method := range []string{"TestX", "TestY", "TestZ"} {
			d := cmp.Or(sim.times["Test"+name+"/"+method], time.Microsecond)
			if name == "B" && sim.slow {
				d = time.Second
			}
			if w.is(name, "isolated") {
				d += sim.overhead
			}
			if root == nil {
				continue
			}
			if t := w.add(root, method, at, d); t != nil && name == "B" {
				if w.overlaps(method) {
					t.Pause, t.Resume = at, at
				}
				if !t.Parallel() || method == "TestY" && w.slots < 3 {
					at = t.End
				}
			}
		}
	}
	if plain := w.add(nil, "TestPlain", start, time.Microsecond); plain != nil {
		plain.Pause, plain.Resume = start, start
	}
	if w.Rounds++; sim.scenario != nil {
		sim.scenario(w)
	}
}

// run checks the package, and returns the check and how often it called go test.
func (sim simulation) run(t *testing.T) (c *check, calls int) {
	t.Helper()
	ws := source.Testify(t, strings.NewReplacer("SETUP", sim.setup, "BODY", sim.body).Replace(threeSuites))
	families, err := plan.Decide(ws, true)
	if err != nil {
		t.Fatal(err)
	}
	job := &Job{Workspace: ws, Families: families, Slots: 16, Cores: max(sim.cores, 2)}
	c = newCheck(job, subjects(ws, families, true)["."], func(req request) (*gotest.Run, error) {
		if calls++; calls > 60 {
			return nil, errors.New("no end of runs")
		}
		w := &world{request: req, suites: map[string]*subject{}, serial: calls}
		w.Start, w.End, w.Passed = time.Unix(1, 0), time.Unix(1, 0), true
		w.slots, _ = req.flags.Slots(max(job.Cores, c.slots()))
		for _, s := range filter(c.suites, func(*subject) bool { return req.after }) {
			w.suites[s.Name()] = s
		}
		for sim.runBinary(w); w.Rounds < req.repeat.Max && w.Ending == gotest.Finished; {
			sim.runBinary(w)
		}
		return &w.Run, nil
	})
	if err := c.run(); err != nil {
		t.Fatal(err)
	}
	return c, calls
}

// said returns all that the report and the source would say of B and of the package.
func said(c *check) string {
	b, texts := c.suites[1], append(c.notes, c.gaps()...)
	reasons := []*plan.Reason{b.family.Left, b.Why, b.Alone}
	for _, e := range b.NewlySerial() {
		texts = append(texts, e.Test+" // "+e.Comment)
	}
	for _, reason := range filter(reasons, func(r *plan.Reason) bool { return r != nil }) {
		texts = append(texts, reason.Text)
	}
	return strings.Join(append(texts, b.Directive()), "\n")
}

type row struct {
	name     string
	scenario func(*world)
	want     string // the plan for B; A and C must keep theirs
	says     string
}

func checkRows(t *testing.T, sim simulation, rows []row) {
	t.Helper()
	for _, r := range rows {
		t.Run(r.name, func(t *testing.T) {
			sim.scenario = r.scenario
			c, _ := sim.run(t)
			got := describe(c.suites[1])
			for _, other := range []*subject{c.suites[0], c.suites[2]} {
				if describe(other) != "together beside" {
					got += ", " + other.Name() + " " + describe(other)
				}
			}
			if text := said(c); got != r.want || !strings.Contains(text, r.says) || r.says == "" && text != "" {
				t.Errorf("got  %s: %q\nwant %s: %q", got, text, r.want, r.says)
			}
		})
	}
}

// when returns a scenario that happens if a condition holds.
func when(condition func(*world) bool, do func(*world)) func(*world) {
	return func(w *world) {
		if condition(w) {
			do(w)
		}
	}
}

func beside(w *world) bool   { return w.is("B", "beside") }
func parallel(w *world) bool { return w.is("B", "together") || w.is("B", "isolated") }
func moved(w *world) bool    { return w.moved("B") }
func crowded(w *world) bool  { return w.overlaps("TestY") }
func failY(w *world)         { w.fail("TestB/TestY") }
func failPlain(w *world)     { w.fail("TestPlain") }

// once holds in the first run of the binary in the given call.
func once(call int) func(*world) bool {
	return func(w *world) bool { return w.serial == call && w.Rounds == 1 }
}

const stack = "panic: boom\n\ngoroutine 7 [running]:\nexample.com/m.(*B).TestY(0x1)\n\ngoroutine 8 [sleep]:\nexample.com/m.(*A).TestX(0x1)\n"

func TestStepsBack(t *testing.T) {
	checkRows(t, simulation{}, []row{
		{"nothing differs", nil, "together beside", ""},
		{"fails beside others", when(beside, func(w *world) { w.fail("TestB/TestX") }), "together", "//parasuite:alone TestB/TestX failed in parallel"},
		{"fails beside its own", when(crowded, failY), "together -Y", "TestY // failed in parallel\n"},
		{"and when serial", when(parallel, failY), "sequential", "in parallel, TestB/TestY failed (no luck), though it passed before;"},
		{"most tests fail", func(w *world) {
			for _, method := range filter([]string{"TestX", "TestY"}, w.overlaps) {
				w.fail("TestB/" + method)
			}
		}, "sequential", "//parasuite:sequential TestB/TestX failed in parallel"},
		{"fails once moved", when(moved, failY), "left", "once migrated, TestB/TestY failed"},
		{"skips", when(moved, func(w *world) { w.set("TestB/TestY", gotest.Skip, "") }), "left", "TestB/TestY was skipped, though it passed"},
		{"goes missing", when(moved, func(w *world) {
			w.Tests = filter(w.Tests, func(t *gotest.Test) bool { return t.Name != "TestB/TestY" })
		}), "left", "TestB/TestY did not run, though it passed"},
		{"has a new subtest", when(moved, func(w *world) { w.addSubtestToY("new") }), "left", "TestB/TestY/new passed, though it did not run before"},
		{"loses a failure", when(func(w *world) bool { return !parallel(w) }, failY), "sequential", "TestB/TestY passed, though it failed before"},
		{"fails under a random name", func(w *world) {
			name := strconv.Itoa(100*w.serial + w.Rounds)
			w.addSubtestToY(name)
			when(parallel, func(w *world) { w.fail("TestB/TestY/" + name) })(w)
		}, "sequential", "TestB/TestY failed"},
		{"a flake that now always fails", when(func(w *world) bool { return crowded(w) || w.Rounds%20 == 0 }, failY), "together -Y", "TestY // failed in parallel\n"},
		{"one that also needs an earlier test", when(func(w *world) bool { return crowded(w) || w.repeat == aloneRepeat || w.Rounds%20 == 0 }, failY),
			"together -Y", "TestY // failed in parallel\n"},
		{"its teardown fails, above a flake", func(w *world) {
			when(func(w *world) bool { return w.Rounds%8 == 0 }, failY)(w)
			when(parallel, func(w *world) { w.fail("TestB") })(w)
		}, "sequential", "TestB failed (no luck), more often than before;"},
		{"fails under stress alone", when(func(w *world) bool { return parallel(w) && w.flags.Has("shuffle") }, failY), "sequential", "under -race -shuffle=on, though it passed before"},

		{"races", when(parallel, func(w *world) { w.raceInY("(*B).TestY") }), "sequential", "TestB/TestY raced (in m.(*B).TestY)"},
		{"races once", when(once(3), func(w *world) { w.raceInY("(*B).TestY") }), "sequential", "raced"},
		{"races with a plain test", when(beside, func(w *world) { w.raceInY("(*B).TestY()\n    a.go:1\n  m.TestPlain") }), "together", "raced"},
		{"hangs", when(parallel, func(w *world) { w.stop(gotest.Hung, "TestB/TestY", "") }), "sequential", "TestB/TestY hung"},
		{"crashes", when(moved, func(w *world) { w.stop(gotest.Crashed, "TestB/TestY", stack) }), "left", "TestB/TestY crashed (panic: boom)"},
		{"does not build", when(moved, func(w *world) {
			w.Ending, w.Output = gotest.NotBuilt, "# m\n./a_test.go:1:2: vet objects\n"
		}), "left", "the package did not build (vet objects)"},
		{"two are bad", func(w *world) {
			when(func(w *world) bool { return w.moved("A") }, func(w *world) { w.stop(gotest.Hung, "TestA/TestX", "") })(w)
			when(parallel, failY)(w)
		}, "sequential, A left", "TestB/TestY failed"},

		{"breaks a plain test", when(beside, failPlain), "together", "TestPlain failed"},
		{"breaks a plain test once moved", when(moved, failPlain), "left", "once migrated, TestPlain failed"},
		{"breaks another suite", when(parallel, func(w *world) { w.fail("TestC/TestX") }), "sequential", "TestC/TestX failed"},
		{"crashes another suite", when(moved, func(w *world) { w.stop(gotest.Crashed, "TestC/TestX", "") }), "left", "TestC/TestX crashed"},
		{"breaks TestMain", when(parallel, func(w *world) { w.Passed = false }), "sequential", "the package failed outside any test"},
		{"a plain test fails once", when(once(2), failPlain), "together, A together, C together", "TestPlain failed"},
	})
}

func TestFaultsThatAreNotThePlans(t *testing.T) {
	checkRows(t, simulation{}, []row{
		{"failed before", failY, "together beside", ""},
		{"TestMain failed before", func(w *world) { w.Passed = false }, "together beside", ""},
		{"fails one time in eight", when(func(w *world) bool { return w.Rounds%8 == 0 }, failY), "together beside", ""},
		{"and needs an earlier test", when(func(w *world) bool { return w.Rounds%8 == 0 || w.repeat == aloneRepeat }, failY), "together beside", ""},
		{"failed the first time", when(once(1), failY), "together beside", ""},
		{"has an old race", func(w *world) { w.raceInY("(*B).TestY") }, "together beside", ""},
		{"has random names", func(w *world) { w.addSubtestToY(strconv.Itoa(100*w.serial + w.Rounds)) }, "together beside", ""},
		{"has names that come back, and flakes under them", func(w *world) {
			name := strconv.Itoa((w.serial + w.Rounds) % 50)
			if w.addSubtestToY(name); w.Rounds == 2 {
				w.fail("TestB/TestY/" + name)
			}
		}, "together beside", ""},
		{"one test crashed before", func(w *world) { w.stop(gotest.Crashed, "TestB/TestY", stack) }, "together -Y beside", "TestY // crashed even when it was sequential"},
		{"fails once, with no neighbour", when(once(2), func(w *world) {
			plain := w.find("TestPlain")
			plain.End = plain.Start
			failPlain(w)
		}), "together beside", "TestPlain failed (no luck), though it passed before; no suite was found to cause that"},
		{"all skipped before", func(w *world) {
			for _, method := range []string{"X", "Y", "Z"} {
				w.set("TestB/Test"+method, gotest.Skip, "")
			}
		}, "sequential", "no test could be checked, as TestB/TestX was skipped before the change;"},
		{"TestMain died before", func(w *world) {
			w.Ending, w.Passed, w.Tests, w.Output = gotest.Crashed, false, nil, "no database\n"
		}, "sequential, A sequential, C sequential", "the tests did not start before the change (no database)"},
		{"a plain test crashed before", func(w *world) { w.stop(gotest.Crashed, "TestPlain", "") },
			"together beside", "TestPlain crashed before the change, so no suite was checked beside it"},
		{"has no race detector", func(w *world) {
			if w.flags.Has("race") {
				w.Ending, w.Passed, w.Tests, w.Output = gotest.NotBuilt, false, nil, "no C compiler"
			} else if w.flags.Has("shuffle") {
				when(parallel, failY)(w)
			}
		}, "sequential", "-race is not available, so races that fail no test were not seen: no C compiler"},
	})
}

func TestIsolation(t *testing.T) {
	const cause = "SetupTest changes the package variable n"
	checkRows(t, simulation{setup: "n++", slow: true}, []row{
		{"saves time", nil, "isolated beside", cause},
		{"a test differs", when(crowded, failY), "isolated -Y beside", "TestY // failed in parallel"},
		{"and when serial", when(parallel, failY), "sequential", "//parasuite:sequential TestB/TestY failed in parallel"},
		{"a flake that waits", when(func(w *world) bool { return w.Rounds%8 == 0 }, failY), "isolated -Y beside", "TestY // fails now and then"},
		{"which also fails under stress", when(func(w *world) bool { return w.flags.Has("race") && w.after || !w.flags.Has("race") && w.Rounds%8 == 0 }, failY),
			"isolated -Y beside", "TestY // fails now and then"},
		{"a flake that needs busy cores", when(func(w *world) bool { return crowded(w) || (parallel(w) || w.busy) && w.Rounds == 2 }, failY),
			"isolated -Y beside", "TestY // failed in parallel"},
		{"a flake that the change also breaks", when(func(w *world) bool { return parallel(w) || w.busy && w.Rounds == 2 }, failY),
			"sequential", "//parasuite:sequential TestB/TestY failed in parallel"},
		{"a test that mostly needs an earlier one", when(func(w *world) bool { return (parallel(w) || w.repeat == aloneRepeat) && w.Rounds%3 != 0 }, failY),
			"sequential", "//parasuite:sequential TestB/TestY failed in parallel"},
		{"one that needs it half the time", when(func(w *world) bool { return (parallel(w) || w.repeat == aloneRepeat) && w.Rounds%2 == 1 }, failY),
			"sequential", "//parasuite:sequential TestB/TestY failed in parallel"},
		{"a flake that fails most of the time", when(func(w *world) bool { return w.Rounds%3 != 1 }, failY), "isolated -Y beside", "TestY // fails now and then"},
		{"a flake that needs the change", when(func(w *world) bool { return crowded(w) || parallel(w) && w.Rounds == 2 }, failY),
			"sequential", "//parasuite:sequential TestB/TestY failed in parallel"},
		{"a flake that fails only in the baseline", when(once(1), failY), "isolated -Y beside", "TestY // fails now and then"},
		{"a flake under stress alone", when(func(w *world) bool { return w.flags.Has("race") && w.Rounds == 2 }, failY), "isolated -Y beside", "TestY // fails now and then"},
		{"a new race", when(crowded, func(w *world) { w.raceInY("work") }), "isolated -Y beside", "TestY // raced in parallel (in m.work)"},
		{"another race in a racy suite", func(w *world) { w.raceInY(fmt.Sprint("work", w.after)) }, "isolated beside", cause},
	})
	checkRows(t, simulation{setup: "n++"}, []row{{"is quick", nil, "sequential", "would save too little"}})
	checkRows(t, simulation{setup: "n++", slow: true, overhead: 2 * time.Second}, []row{{"costs too much", nil, "sequential", "would save too little"}})
	checkRows(t, simulation{body: `net.Listen("tcp", os.Args[1])`, slow: true}, []row{
		{"a rival has passed by luck", when(crowded, failY), "sequential", "too little of the suite could overlap"},
	})
	checkRows(t, simulation{slow: true}, []row{
		{"reading missed something", when(func(w *world) bool { return w.is("B", "together") }, failY), "isolated", "in parallel, TestB/TestY failed"},
	})
}

func TestRunDecidesWhatASuiteMayHold(t *testing.T) {
	const handsOn = "}; func up(t interface{ Cleanup(func()) }) { t.Cleanup(nil) }; func (s *B) SetupSuite() { up(s.T())"
	checkRows(t, simulation{setup: handsOn, slow: true, body: `if s.T().Name() == "" { n++ }`}, []row{
		{"nothing", when(crowded, failY), "isolated -Y beside", "TestY // failed in parallel"},
		{"a lock", func(w *world) {
			if when(crowded, failY)(w); beside(w) && !crowded(w) {
				w.stop(gotest.Hung, "TestPlain", "")
			}
		}, "isolated -Y", "TestPlain hung"},
	})
}

// Each of these suites has one slow test, so it gains only by running beside others.
func TestIsolationThatLetsSuitesOverlap(t *testing.T) {
	delayB := func(w *world) {
		if slow := w.find("TestB/TestX"); slow != nil {
			slow.Resume, slow.End = slow.End, slow.End.Add(slow.Elapsed)
			w.End = slow.End
		}
	}
	for _, tc := range []struct {
		name     string
		setup    string
		other    time.Duration // the time of A
		overhead time.Duration
		scenario func(*world)
		want     string
	}{
		{"another suite is as slow", "n++", 2 * time.Second, 0, nil, "isolated beside"},
		{"but they took turns", "n++", 2 * time.Second, 0, delayB, "sequential"},
		{"no other suite is slow", "n++", time.Millisecond, 0, nil, "sequential"},
		{"another suite is quick, but not instant", "n++", 600 * time.Millisecond, 0, nil, "isolated beside"},
		{"its processes cost more than it took", "n++", time.Minute, 5 * time.Second, nil, "sequential"},
		{"it is beside others anyway", `exec.Command("true")`, 2 * time.Second, 0, nil, "sequential beside"},
	} {
		c, _ := simulation{setup: tc.setup, overhead: tc.overhead, scenario: tc.scenario, times: map[string]time.Duration{"TestA/TestX": tc.other, "TestB/TestX": 5 * time.Second}}.run(t)
		if got := describe(c.suites[1]); got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.name, got, tc.want)
		}
	}
}

func TestDefaultParallel(t *testing.T) {
	for _, tc := range []struct {
		name string
		sim  simulation
		want int
	}{
		{"saves time", simulation{slow: true}, 16},
		{"the tests are quick", simulation{}, 0},
		{"there are cores enough", simulation{slow: true, cores: 4}, 0},
		{"and the last run is slow by chance", simulation{slow: true, cores: 4, scenario: when(once(4), func(w *world) { w.End = w.End.Add(time.Hour) })}, 0},
		{"the cores are busy", simulation{slow: true, scenario: func(w *world) { w.End = w.End.Add(time.Hour) }}, 0},
		{"breaks a test", simulation{slow: true, scenario: when(func(w *world) bool { return w.after && !w.flags.Has("race") && w.slots > 2 }, failPlain)}, 0},
	} {
		if c, _ := tc.sim.run(t); c.slots() != tc.want || describe(c.suites[1]) != "together beside" {
			t.Errorf("%s: got %d slots and %s, want %d", tc.name, c.slots(), describe(c.suites[1]), tc.want)
		}
	}
}

func TestWaitOfAFlakeIsNotCounted(t *testing.T) {
	c, _ := simulation{setup: "n++", slow: true, scenario: when(func(w *world) bool { return w.Rounds == 1 }, func(w *world) {
		if last := w.find("TestB/TestZ"); last != nil && w.serial != 2 {
			w.fail(last.Name)
			last.End = last.End.Add(time.Minute)
			w.End = last.End
		}
	})}.run(t)
	if b := c.suites[1]; describe(b) != "isolated -Z beside" || b.total > 3*time.Second || c.timeBefore() > 3*time.Second || c.timeAfter > 3*time.Second {
		t.Errorf("got %s, with %v in B, %v before and %v after:\n%s", describe(b), b.total, c.timeBefore(), c.timeAfter, said(c))
	}
}

func TestFailedTeardownKeepsTheTimeOfItsSuite(t *testing.T) {
	c, _ := simulation{slow: true, scenario: when(once(1), func(w *world) { w.fail("TestB") })}.run(t)
	if got := c.timeBefore(); got != 3*time.Second {
		t.Errorf("got %v before", got)
	}
}

func TestPatienceUnderRaceGoesByCPUTime(t *testing.T) {
	var patience time.Duration
	simulation{slow: true, scenario: func(w *world) {
		if w.sampled {
			w.Samples = []gotest.Sample{{CPU: time.Second}}
		} else if w.flags.Has("race") {
			patience = w.patience
		}
	}}.run(t)
	if want := (15 + 2*3 + 10) * time.Second; patience != want {
		t.Errorf("got %v, want %v", patience, want)
	}
}

func TestSummary(t *testing.T) {
	c, _ := simulation{setup: `sql.Open("", "")`, slow: true, scenario: func(w *world) {
		w.addSubtestToY("good")
		w.addSubtestToY("bad")
		w.fail("TestB/TestY/bad")
	}}.run(t)
	if got, want := c.summary(c.suites[1]), (Suite{Tests: 4, Unchecked: 1, InTurn: 2 * time.Second}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCleanPackageTakesThreeCalls(t *testing.T) {
	if _, calls := (simulation{}).run(t); calls != 3 {
		t.Errorf("got %d calls", calls)
	}
}
