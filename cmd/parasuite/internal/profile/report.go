package profile

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/timeline"
)

// A report is the profile of some packages.
type report struct {
	Packages  []*pkg // the slowest first
	Unstarted int    // how many more there were to run
}

// A pkg is the profile of one package.
type pkg struct {
	target
	*gotest.Run
	machine
	root     *timeline.Test
	Findings []finding
}

func newPkg(r recording, m machine) *pkg {
	r.run.Samples = timeline.Smooth(r.run.Samples, m.Cores)
	p := &pkg{target: r.target, Run: r.run, machine: m, root: timeline.New(r.run, r.spans)}
	p.Slots = timeline.Slots(p.root, m.Slots)
	p.Findings = advise(p)
	return p
}

// newReport analyzes the recordings, which are of the first of so many targets.
func newReport(recordings []recording, targets int, m machine) *report {
	r := &report{Unstarted: targets - len(recordings)}
	for _, rec := range recordings {
		r.Packages = append(r.Packages, newPkg(rec, m))
	}
	longestFirst(r.Packages, (*pkg).Duration)
	return r
}

func (r *report) passed() bool {
	return r.Unstarted == 0 && !slices.ContainsFunc(r.Packages, func(p *pkg) bool { return !p.Passed })
}

// Summary gives the time of p, and how it ended.
func (p *pkg) Summary() string {
	if p.Ending == gotest.NotBuilt {
		return "FAIL: it does not build"
	}
	if p.Passed && len(p.Tests) == 0 {
		return seconds(p.Duration()) + ", but no test was run"
	}
	text := fmt.Sprintf("%s, %s, %.1f of %s busy", seconds(p.Duration()), plural(len(p.Tests), "test"), p.busy(p.Start, p.End), plural(p.Cores, "core"))
	if taken := float64(p.Cores) - p.freeCores(); taken > float64(p.Cores)/4 {
		text += fmt.Sprintf(", and other processes took %.1f", taken)
	}
	endings := map[gotest.Ending]string{gotest.Crashed: "crashed", gotest.TimedOut: "timed out", gotest.Interrupted: "was interrupted"}
	if ending, ok := endings[p.Ending]; ok {
		return text + "; FAIL: it " + ending + ", so this is only what ran"
	} else if !p.Passed {
		return text + "; FAIL"
	}
	return text
}

// busy returns how many cores the tests used, on average, between two moments.
func (p *pkg) busy(from, to time.Time) float64 {
	return float64(timeline.UsedBy(p.Samples, to)-timeline.UsedBy(p.Samples, from)) / float64(max(to.Sub(from), 1))
}

// minCores is what a process gets of a machine, however busy that is.
const minCores = 0.2

// freeCores returns how many cores the tests could have had: those that they
// used, and those that were idle.
func (p *pkg) freeCores() float64 {
	if len(p.Samples) == 0 || p.Samples[0].Idle == 0 || p.Duration() < minGain {
		return float64(p.Cores)
	}
	first, last := p.Samples[0], p.Samples[len(p.Samples)-1]
	free := float64(last.CPU+last.Idle-first.Idle) / float64(max(last.Time.Sub(first.Time), 1))
	return min(max(free, minCores), float64(p.Cores))
}

// NoGain says that there is nothing to gain, and why, or returns "".
func (p *pkg) NoGain() string {
	switch {
	case len(p.Tests) == 0 || p.Ending != gotest.Finished || slices.ContainsFunc(p.Findings, func(f finding) bool { return !f.AtMost }):
		return ""
	case p.Duration() > minGain && p.busy(p.Start, p.End) > usable*usable*p.freeCores():
		return "nothing to gain from more overlap: the cores were busy already"
	}
	return "nothing to gain from more overlap"
}

// Gain says what f would save.
func (f finding) Gain() string {
	if f.AtMost {
		return "up to " + seconds(f.Saves)
	}
	return "saves " + seconds(f.Saves)
}

// A failure is something that went wrong, with its output.
type failure struct{ Title, Output string }

// Failures returns the tests that failed or were cut short, and what else a
// package that failed has printed.
func (p *pkg) Failures() (list []failure) {
	innermost, running := set(p.Run.Failures()), set(p.Running())
	for _, t := range p.Tests {
		if innermost[t] || t.Result == gotest.Fail && t.Output != "" {
			list = append(list, failure{"FAIL " + t.Name, t.Output})
		} else if running[t] || t.Output != "" {
			list = append(list, failure{"UNFINISHED " + t.Name, t.Output})
		}
	}
	if p.Crash != "" {
		list = append(list, failure{"CRASH", p.Crash})
	}
	if !p.Passed && p.Output != "" {
		list = append(list, failure{"OUTPUT", p.Output})
	}
	return list
}

func set[E comparable](list []E) map[E]bool {
	has := map[E]bool{}
	for _, e := range list {
		has[e] = true
	}
	return has
}

func (r *report) print(w io.Writer) error {
	var sections []string
	for _, p := range r.Packages {
		sections = append(sections, p.text())
	}
	if r.Unstarted > 0 {
		sections = append(sections, plural(r.Unstarted, "more package")+" did not run\n")
	}
	_, err := io.WriteString(w, gotest.Printable(strings.Join(sections, "\n")))
	return err
}

func (p *pkg) text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n", p.ImportPath, p.Summary())
	if why := p.NoGain(); why != "" {
		fmt.Fprintf(&b, "  %s\n", why)
	}
	for _, f := range p.Findings {
		fmt.Fprintf(&b, "  %s: %s\n      %s\n", f.Gain(), f.Cause, f.Remedy)
	}
	p.printSlowest(&b)
	for _, f := range p.Failures() {
		fmt.Fprintf(&b, "  %s\n", f.Title)
		for line := range strings.Lines(f.Output) {
			fmt.Fprintf(&b, "    %s\n", strings.TrimSuffix(line, "\n"))
		}
	}
	return b.String()
}

// maxSlowest is how many tests the text splits into phases. The page has them all.
const maxSlowest = 5

var ownPhases = []timeline.Phase{timeline.Waiting, timeline.Setup, timeline.Body, timeline.Teardown}

// printSlowest splits the library's tests that worked longest into phases.
func (p *pkg) printSlowest(b *strings.Builder) {
	tests := filter(slices.Collect(p.root.All()), func(t *timeline.Test) bool { return t.Kind != "" && work(t) >= minGain })
	if longestFirst(tests, work); len(tests) == 0 {
		return
	}
	for _, phase := range ownPhases {
		fmt.Fprintf(b, "%10s", phase)
	}
	b.WriteString("  slowest tests\n")
	for _, t := range tests[:min(len(tests), maxSlowest)] {
		for _, phase := range ownPhases {
			fmt.Fprintf(b, "%8.2f s", t.In(phase).Seconds())
		}
		fmt.Fprintf(b, "  %s\n", t.Name)
	}
}

// seconds gives d to about three digits.
func seconds(d time.Duration) string {
	digits := 2
	if d >= 10*time.Second {
		digits = 1
	}
	return fmt.Sprintf("%.*f s", digits, d.Seconds())
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
