package verify

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// A check verifies one package.
type check struct {
	job           *Job
	suites        []*subject
	baseline      *gotest.Run // the first run of the tests as they are
	plain, stress *round
	notes         []string

	// overlap is the part of the planned overlap among suites that came true, from 0 to 1.
	overlap    float64
	wantsSlots bool          // the plan has DefaultParallel, if any tests overlap
	timeAfter  time.Duration // of the plan's last clean run in the plain round
	guesses    []guess
}

func newCheck(j *Job, suites []*subject, test func(request) (*gotest.Run, error)) *check {
	flags := j.Flags.With("failfast", "false").With("count", "1")
	stress := flags.With("shuffle", "on").With("race", "true")
	if j.Slots > 0 {
		flags, stress = flags.Without("parallel"), stress.With("parallel", strconv.Itoa(j.Slots))
	}
	c := &check{job: j, suites: suites, overlap: 1}
	c.plain, c.stress = newRound("plain round", test, flags, c.unitOf), newRound("stress round", test, stress, c.unitOf)
	return c
}

// state spells the plan for the package, so that a change shows.
func (c *check) state() string {
	var b strings.Builder
	for _, s := range c.suites {
		fmt.Fprintln(&b, s.isLeft(), s.Mode, s.isBeside(), len(s.Exceptions))
	}
	return b.String() + strconv.Itoa(c.slots())
}

// due returns the next round that has not been clean for the plan as it is, or nil.
func (c *check) due() *round {
	for _, r := range []*round{c.plain, c.stress} {
		if r.cleanFor != c.state() {
			return r
		}
	}
	return nil
}

// changes reports whether the plan changes the package.
func (c *check) changes() bool {
	return c.slots() > 0 || slices.ContainsFunc(c.suites, (*subject).changes)
}

// overlaps reports whether the plan lets more tests run at once.
func (c *check) overlaps() bool {
	return c.slots() > 0 || slices.ContainsFunc(c.suites, (*subject).overlaps)
}

// run changes the plan until both rounds are clean.
func (c *check) run() error {
	if c.baseline == nil {
		if err := c.begin(); err != nil {
			return err
		}
	}
	for c.settle(); c.due() != nil; c.settle() {
		if err := c.runRound(c.due()); err != nil {
			return err
		}
	}
	return c.judgeSlots()
}

// begin gets the baseline, and lets the plan go as far as is worth trying.
func (c *check) begin() (err error) {
	if c.baseline, err = c.plain.runBaseline(gotest.Repeat{}); err != nil {
		return err
	}
	c.stress.inherit(c.plain)
	for _, s := range c.suites {
		s.observe(c.baseline)
		if doubts, checked := c.doubts(s); checked == 0 && len(doubts) > 0 {
			s.stop(s.reason("", "no test could be checked, as "+doubts[0]+"; run -verify where its tests pass", ""))
		} else if len(s.times) > 0 {
			s.Mode, s.MayHold = cmp.Or(s.Mode, s.Untried), nil
		}
	}
	c.wantsSlots = c.job.Slots > c.job.Cores && c.baseline.Duration() > 2*leastSavedBySlots
	return nil
}

// runRound runs the plan in one round, and acts on what that shows.
func (c *check) runRound(r *round) error {
	state := c.state()
	faults, err := c.faults(r)
	if err == nil {
		faults, err = c.excuseSerialFlakes(r, faults)
	}
	if err == nil && len(faults) > 0 {
		faults, err = r.confirm(faults, c.hasCheapCure)
	}
	if err != nil {
		return err
	}
	for _, s := range c.suites {
		s.observe(c.baseline) // Its failures may have been discounted since.
	}
	if r.last != nil && c.overlaps() {
		c.shelterFlakes(r)
	}
	if len(faults) > 0 {
		return c.blame(r, faults)
	}
	if r.cleanFor = state; r == c.plain && c.changes() && c.state() == state {
		c.timeAfter = meanDuration(r.last)
		c.timeSuites(r.last)
	}
	return nil
}

// faults runs the plan in one round, if it concerns that.
func (c *check) faults(r *round) ([]fault, error) {
	if c.settle(); !c.changes() || r == c.stress && !c.overlaps() {
		return nil, nil
	}
	if r == c.stress {
		return c.stressFaults()
	}
	// Quick runs are repeated, since tests that overlap may fail only now and then.
	repeat := gotest.Repeat{Min: 1, Max: 1}
	if c.overlaps() {
		repeat.Max, repeat.Budget = maxPlainRuns, max(c.baseline.Duration(), time.Second)
	}
	return r.runPlan(nil, repeat)
}

const (
	maxPlainRuns = 8
	stressRuns   = 3
)

// stressFaults goes without -race if the tests cannot start with it.
func (c *check) stressFaults() ([]fault, error) {
	theirs, _ := c.job.Flags.Lookup("count")
	n, _ := strconv.Atoi(theirs)
	if n = max(n, stressRuns); len(c.guesses) > 0 {
		n *= 2 // What went wrong may not do so every time.
	}
	r := c.stress
	r.learnFrom(c.plain)
	faults, err := r.runPlan(c.stressed(), gotest.Repeat{Min: n, Max: n})
	if err == nil && len(r.last.Tests) == 0 && !r.last.Passed {
		err = errors.New(strings.TrimSpace(r.last.Output))
	}
	if err == nil || errors.Is(err, ErrInterrupted) || !r.flags.Has("race") {
		return faults, err
	}
	c.notes = append(c.notes, "-race is not available, so races that fail no test were not seen: "+lastLine(err.Error()))
	r.flags = r.flags.With("race", "false")
	return r.runPlan(r.wanted, r.repeat)
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

// stressed returns the top-level tests that the plan makes overlap, and those
// that could run beside them.
func (c *check) stressed() []string {
	roots := []string{}
	for _, t := range c.baseline.Tests {
		overlaps := func(s *subject) bool { return s.overlaps() || s.Parallel && c.slots() > 0 }
		if t.Parent == nil && (t.Parallel() || slices.ContainsFunc(owners(c.suites, t.Name), overlaps)) {
			roots = append(roots, t.Name)
		}
	}
	return roots
}

// unitOf returns the least that can run by itself of a test: the suite's method
// that it is or is in, or else its top-level test.
func (c *check) unitOf(test string) string {
	for _, s := range owners(c.suites, test) {
		if unit, _ := s.methodIn(test); unit != "" {
			return unit
		}
	}
	return gotest.Root(test)
}
