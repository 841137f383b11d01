package verify

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// A rung is a plan that has all four levels.
type rung struct {
	at  level
	why string
}

func (r *rung) level() level { return r.at }

func (r *rung) stepBack(_ string, why reason) { r.at, r.why = r.at-1, why.text(r.at) }

// A world stands in for one run of go test. Its package has the suites A, B and
// C, each with the methods TestX and TestY, and the parallel test TestPlain.
// They all pass, unless a scenario says otherwise.
type world struct {
	gotest.Run
	levels map[string]level // all unchanged in a baseline
	stress bool
	race   bool
	serial int // of the run
}

func (w *world) add(parent *gotest.Test, name string) *gotest.Test {
	t := &gotest.Test{Name: name, Parent: parent, Result: gotest.Pass, Start: w.Start, End: w.End}
	if parent != nil {
		t.Name, parent.Children = parent.Name+"/"+name, append(parent.Children, t)
	}
	w.Tests = append(w.Tests, t)
	return t
}

func (w *world) find(name string) *gotest.Test {
	if i := slices.IndexFunc(w.Tests, func(t *gotest.Test) bool { return t.Name == name }); i >= 0 {
		return w.Tests[i]
	}
	return nil
}

// set gives a test a result, if it runs at all, and reports whether it does.
func (w *world) set(name string, result gotest.Result, output string) bool {
	t := w.find(name)
	if t != nil {
		t.Result, t.Output = result, output
		for p := t.Parent; p != nil && (result == gotest.Fail || result == gotest.Unfinished); p = p.Parent {
			p.Result, w.Passed = result, false
		}
	}
	return t != nil
}

func (w *world) fail(name string) { w.set(name, gotest.Fail, "    a_test.go:7: no luck\n") }

// stop cuts the run short in a test, along with those that run beside it.
func (w *world) stop(ending gotest.Ending, name, crash string) {
	if w.set(name, gotest.Unfinished, "") {
		w.Ending, w.Crash = ending, crash
		w.beside(name, func(other string) { w.set(other, gotest.Unfinished, "") })
	}
}

// raceIn reports a race, which also fails the tests that run beside it.
func (w *world) raceIn(name, function string) {
	if w.race && w.set(name, gotest.Fail, raceDetected) {
		w.Races = append(w.Races, "Write at 0x1 by goroutine 7:\n  runtime.mapassign()\n  example.com/m."+function+"()\n")
		w.beside(name, func(other string) { w.set(other, gotest.Fail, raceDetected) })
	}
}

func (w *world) beside(name string, do func(other string)) {
	for suite, l := range w.levels {
		if l == beside && w.levels[gotest.Root(name)[len("Test"):]] == beside && "Test"+suite != gotest.Root(name) {
			do("Test" + suite + "/TestX")
		}
	}
}

// simulate checks the package of a world, and returns the suites' plans.
func simulate(scenario func(*world)) (*check, map[string]*rung, error) {
	rungs, serial := map[string]*rung{}, 0
	var suites []*subject
	for _, name := range []string{"A", "B", "C"} {
		rungs[name] = &rung{at: beside}
		suites = append(suites, &subject{rungs[name], name, []string{"TestX", "TestY"}, []string{"Test" + name}})
	}
	c := newCheck(suites, nil, func(req request) (*gotest.Run, error) {
		if serial++; serial > 60 {
			return nil, errors.New("no end of runs")
		}
		w := newWorld(req, rungs, serial)
		scenario(w)
		return &w.Run, nil
	})
	return c, rungs, c.run(func() {
		for _, r := range rungs {
			*r = rung{at: beside}
		}
	})
}

func newWorld(req request, rungs map[string]*rung, serial int) *world {
	w := &world{levels: map[string]level{}, stress: req.flags.Has("shuffle"), race: req.flags.Has("race"), serial: serial}
	w.Start, w.End, w.Passed = time.Unix(1, 0), time.Unix(2, 0), true
	skip, _ := req.flags.Lookup("skip")
	for _, name := range slices.Sorted(maps.Keys(rungs)) {
		if req.after {
			w.levels[name] = rungs[name].at
		}
		if skip == "" || !regexp.MustCompile(skip).MatchString("Test"+name) {
			root := w.add(nil, "Test"+name)
			root.Resume = w.Start
			w.add(root, "TestX")
			w.add(root, "TestY")
		}
	}
	if plain := w.add(nil, "TestPlain"); strings.Contains(skip, plain.Name) {
		w.Tests = w.Tests[:len(w.Tests)-1]
	} else {
		plain.Pause, plain.Resume = w.Start, w.Start
	}
	return w
}

// when returns a scenario that happens if a suite is at a level or above.
func when(suite string, l level, do func(*world)) func(*world) {
	return func(w *world) {
		if w.levels[suite] >= l {
			do(w)
		}
	}
}

func TestCheck(t *testing.T) {
	const stack = "panic: boom\n\ngoroutine 7 [running]:\nexample.com/m.(*B).TestY(0x1)\n\ngoroutine 8 [sleep]:\nexample.com/m.(*A).TestX(0x1)\n"
	failB := func(w *world) { w.fail("TestB/TestY") }
	for _, tc := range []struct {
		name     string
		scenario func(*world)
		levels   string // of A, B and C
		says     string // in B's reason or the notes
	}{
		{"nothing differs", func(*world) {}, "333", ""},
		{"fails beside others", when("B", beside, failB), "323", "in parallel, TestB/TestY failed (no luck), though it passed before;"},
		{"fails in parallel", when("B", parallel, failB), "313", "in parallel, TestB/TestY failed"},
		{"fails once moved", when("B", moved, failB), "303", "once migrated, TestB/TestY failed"},
		{"skips", when("B", moved, func(w *world) { w.set("TestB/TestY", gotest.Skip, "") }), "303", "TestB/TestY was skipped, though it passed"},
		{"goes missing", when("B", moved, func(w *world) {
			w.Tests = filter(w.Tests, func(t *gotest.Test) bool { return t.Name != "TestB/TestY" })
		}), "303", "TestB/TestY did not run, though it passed"},
		{"has a new subtest", when("B", moved, func(w *world) {
			if parent := w.find("TestB/TestY"); parent != nil {
				w.add(parent, "new")
			}
		}), "303", "TestB/TestY/new passed, though it did not run before"},
		{"loses a failure", func(w *world) {
			if w.levels["B"] < parallel {
				failB(w)
			}
		}, "313", "TestB/TestY passed, though it failed before"},
		{"fails once, with no neighbour", func(w *world) {
			if w.serial == 3 {
				w.fail("TestB/TestY")
				w.find("TestB").Start = w.End
			}
		}, "313", "TestB/TestY failed"},
		{"fails under a random name", func(w *world) {
			if parent := w.find("TestB/TestY"); parent != nil {
				name := w.add(parent, strconv.Itoa(w.serial)).Name
				when("B", parallel, func(w *world) { w.fail(name) })(w)
			}
		}, "313", "TestB/TestY failed"},
		{"fails under stress alone", when("B", moved, func(w *world) {
			if w.stress {
				failB(w)
			}
		}), "313", "under -race -shuffle=on -count=3, though it passed before; -shuffle now reorders methods"},

		{"races", when("B", parallel, func(w *world) { w.raceIn("TestB/TestY", "(*B).TestY") }), "313", "TestB/TestY raced (in m.(*B).TestY)"},
		{"races once", func(w *world) {
			if w.serial == 4 {
				w.raceIn("TestB/TestY", "(*B).TestY")
			}
		}, "313", "raced"},
		{"races with no name in the stacks", when("B", parallel, func(w *world) { w.raceIn("TestB/TestY", "work") }), "313", "raced (in m.work)"},
		{"races with a plain test", when("B", beside, func(w *world) { w.raceIn("TestB/TestY", "(*B).TestY()\n  m.TestPlain") }), "323", "raced"},
		{"hangs", when("B", parallel, func(w *world) { w.stop(gotest.Hung, "TestB/TestY", "") }), "313", "TestB/TestY hung"},
		{"crashes", when("B", moved, func(w *world) { w.stop(gotest.Crashed, "TestB/TestY", stack) }), "303", "TestB/TestY crashed (panic: boom)"},
		{"does not build", when("B", moved, func(w *world) {
			w.Ending, w.Output = gotest.NotBuilt, "# m\n./a_test.go:1:2: vet objects\n"
		}), "303", "the package did not build (vet objects)"},
		{"two are bad", func(w *world) {
			when("A", moved, func(w *world) { w.stop(gotest.Hung, "TestA/TestX", "") })(w)
			when("B", parallel, failB)(w)
		}, "013", "TestB/TestY failed"},

		{"breaks a plain test", when("B", beside, func(w *world) { w.fail("TestPlain") }), "323", "TestPlain failed"},
		{"breaks a plain test once moved", when("B", moved, func(w *world) { w.fail("TestPlain") }), "303", "once migrated, TestPlain failed"},
		{"breaks another suite", when("B", parallel, func(w *world) { w.fail("TestC/TestX") }), "313", "TestC/TestX failed"},
		{"crashes another suite", when("B", moved, func(w *world) { w.stop(gotest.Crashed, "TestC/TestX", "") }), "303", "TestC/TestX crashed"},
		{"breaks TestMain", when("B", parallel, func(w *world) { w.Passed = false }), "313", "the package failed outside any test"},
		{"a plain test fails once", func(w *world) {
			if w.serial == 3 {
				w.fail("TestPlain")
			}
		}, "222", "TestPlain failed"},

		{"failed before", failB, "333", ""},
		{"TestMain failed before", func(w *world) { w.Passed = false }, "333", ""},
		{"varied before", func(w *world) {
			if w.serial > 1 {
				failB(w)
			}
		}, "333", ""},
		{"fails once, and not for the plan", func(w *world) {
			if plain := w.find("TestPlain"); plain != nil && w.serial == 3 {
				plain.End = plain.Start
				w.fail("TestPlain")
			}
		}, "333", "TestPlain failed (no luck), though it passed before; no suite was found to cause that"},
		{"has random names", func(w *world) { w.add(w.find("TestB/TestY"), strconv.Itoa(w.serial)) }, "333", ""},
		{"all skipped before", func(w *world) {
			w.set("TestB/TestX", gotest.Skip, "")
			w.set("TestB/TestY", gotest.Skip, "")
		}, "313", "no test could be checked, as TestB/TestX was skipped before the change;"},
		{"raced before", func(w *world) { w.raceIn("TestB/TestX", "work") }, "313", "as TestB raced before the change, under -race"},
		{"crashed before", func(w *world) { w.stop(gotest.Crashed, "TestB/TestY", stack) }, "313", "as TestB crashed before the change;"},
		{"TestMain died before", func(w *world) {
			w.Ending, w.Passed, w.Tests, w.Output = gotest.Crashed, false, nil, "no database\n"
		}, "111", "the tests did not start before the change (no database)"},
		{"a plain test crashed before", func(w *world) { w.stop(gotest.Crashed, "TestPlain", "") },
			"333", "TestPlain crashed before the change, so no suite was checked beside it"},
		{"cannot start the race detector", func(w *world) {
			if w.race {
				w.Ending, w.Tests, w.Output = gotest.Crashed, nil, "FATAL: ThreadSanitizer\n"
			}
		}, "333", "were not seen: FATAL: ThreadSanitizer"},
		{"has no race detector", func(w *world) {
			if w.race {
				w.Ending, w.Output = gotest.NotBuilt, "no C compiler"
			} else if w.stress {
				when("B", parallel, failB)(w)
			}
		}, "313", "-race is not available, so races that fail no test were not seen: no C compiler"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c, rungs, err := simulate(tc.scenario)
			levels := fmt.Sprintf("%d%d%d", rungs["A"].at, rungs["B"].at, rungs["C"].at)
			said := rungs["B"].why + strings.Join(append(c.notes, c.gaps()...), "")
			if err != nil || levels != tc.levels || !strings.Contains(said, tc.says) || tc.says == "" && said != "" {
				t.Errorf("got levels %s, %q, error %v\nwant %s, %q", levels, said, err, tc.levels, tc.says)
			}
		})
	}
}

func TestCount(t *testing.T) {
	c, _, err := simulate(func(w *world) {
		rows := w.find("TestB/TestY")
		w.add(rows, "good")
		w.add(rows, "bad")
		w.add(rows, "once")
		w.fail("TestB/TestY/bad")
		if w.stress {
			w.fail("TestB/TestY/once")
		}
	})
	if got, want := c.count(c.suites[1]), (Count{Tests: 4, Unchecked: 2}); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestCleanPackageTakesFourRuns(t *testing.T) {
	runs := 0
	if _, _, err := simulate(func(*world) { runs++ }); err != nil || runs != 4 {
		t.Errorf("got %d runs, %v", runs, err)
	}
}
