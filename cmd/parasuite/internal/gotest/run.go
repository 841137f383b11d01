package gotest

import (
	"slices"
	"strings"
	"time"
)

// A Run is what happened in one call of go test.
type Run struct {
	Start, End time.Time // of the test binary, so without the build
	Ending     Ending
	Passed     bool
	Rounds     int     // how often the binary got to its PASS or FAIL
	Tests      []*Test // in the order in which they started; under -count, names repeat

	Output  string // what belongs to no test, such as the compiler's errors
	Crash   string // the runtime's last words, if it had any
	Races   []Race // the race detector's first thousand reports
	Samples []Sample
}

// A Race is a report of the race detector.
type Race struct {
	Report string
	// Test is the test in whose own process the race was. If it is nil, any test
	// that was running may have a part in the race.
	Test *Test
}

// An Ending is the way in which a run ended.
type Ending int

// The endings.
const (
	Finished Ending = iota
	NotBuilt
	Crashed
	TimedOut // by go test's -timeout
	Hung     // by [Command.Patience]
	Interrupted
)

// A Test is one run of a test or subtest.
type Test struct {
	Name     string
	Parent   *Test
	Children []*Test
	Result   Result
	Output   string // only if it failed or did not finish; of a long one, the start and the end

	// Pause and Resume are zero unless it called Parallel, and came back from
	// that. The End of a test that did not finish is the run's.
	Start, Pause, Resume, End time.Time
	// Elapsed is Go's own figure. It is rounded to 10 ms, and leaves out the
	// pause and the wait for parallel children.
	Elapsed time.Duration
}

// A Result is the verdict on a test.
type Result string

// The results.
const (
	Unfinished Result = ""
	Pass       Result = "pass"
	Fail       Result = "fail"
	Skip       Result = "skip"
)

// Duration returns how long the test binary ran.
func (r *Run) Duration() time.Duration { return r.End.Sub(r.Start) }

// Running returns the innermost tests that were under way when the run ended.
func (r *Run) Running() (tests []*Test) {
	for _, t := range r.Tests {
		if t.running() && !slices.ContainsFunc(t.Children, (*Test).running) && !t.waitsForChildren() {
			tests = append(tests, t)
		}
	}
	return tests
}

// Failures returns the tests that failed, less those with a subtest that did.
func (r *Run) Failures() (tests []*Test) {
	for _, t := range r.Tests {
		if t.Result == Fail && !slices.ContainsFunc(t.Children, func(c *Test) bool { return c.Result == Fail }) {
			tests = append(tests, t)
		}
	}
	return tests
}

// CPU returns the CPU time of the test binary, if the run was [Sampled].
func (r *Run) CPU() time.Duration {
	if len(r.Samples) == 0 {
		return 0
	}
	return r.Samples[len(r.Samples)-1].CPU
}

// Cut takes a stretch of time out of the run, so that all later moments come that much sooner.
func (r *Run) Cut(from, to time.Time) {
	moments := []*time.Time{&r.End}
	for _, t := range r.Tests {
		moments = append(moments, &t.Start, &t.Pause, &t.Resume, &t.End)
	}
	for _, at := range moments {
		if at.After(from) {
			*at = at.Add(-min(at.Sub(from), to.Sub(from)))
		}
	}
}

// BadFlag returns the test binary's complaint about its flags, or "".
func (r *Run) BadFlag() string {
	for line := range strings.Lines(r.Output) {
		if len(r.Tests) == 0 && badFlag.MatchString(line) {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

// Parallel reports whether t called Parallel.
func (t *Test) Parallel() bool { return !t.Pause.IsZero() }

// RanAlone reports whether neither t nor any test above it had called Parallel by the time it ended.
func (t *Test) RanAlone() bool {
	for above := t; above != nil; above = above.Parent {
		if above.Parallel() && !above.Pause.After(t.End) {
			return false
		}
	}
	return true
}

func (t *Test) paused() bool { return t.Parallel() && t.Resume.IsZero() }

func (t *Test) running() bool { return t.Result == Unfinished && !t.paused() }

// waitsForChildren reports whether t's body is known to be over, while some of
// its children have yet to get a slot.
func (t *Test) waitsForChildren() bool {
	return slices.ContainsFunc(t.Children, (*Test).paused) &&
		slices.ContainsFunc(t.Children, func(c *Test) bool { return !c.Resume.IsZero() })
}

// Root returns the top-level test in a test's name.
func Root(name string) string {
	root, _, _ := strings.Cut(name, "/")
	return root
}
