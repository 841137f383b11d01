package verify

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// A check verifies one package.
type check struct {
	suites        []*subject
	plain, stress *round
	notes         []string

	restore  func() // puts the plan back as it was before any of steps
	steps    []step
	searched map[key]bool // faults that their own suites did not explain
	verified []level      // of the suites, when both rounds were last clean
}

func newCheck(suites []*subject, flags gotest.Flags, test func(request) (*gotest.Run, error)) *check {
	theirs, _ := flags.Lookup("count")
	count, _ := strconv.Atoi(theirs)
	flags = flags.With("failfast", "false")
	return &check{
		suites: suites, searched: map[key]bool{},
		plain:  newRound(test, flags.With("count", "1")),
		stress: newRound(test, flags.With("count", strconv.Itoa(max(count, 3))).With("shuffle", "on").With("race", "true")),
	}
}

// stale reports whether the plan for the package is not the one that was verified.
func (c *check) stale() bool { return !slices.Equal(c.levels(), c.verified) }

func (c *check) levels() (levels []level) {
	for _, s := range c.suites {
		levels = append(levels, s.level())
	}
	return levels
}

// changes reports whether the plan takes some suite as far as a level.
func (c *check) changes(l level) bool { return slices.Max(c.levels()) >= l }

// run lowers the plan until both rounds are clean.
func (c *check) run(restore func()) error {
	c.restore, c.steps = restore, nil
	if err := c.begin(); err != nil {
		return err
	}
	for due := []*round{c.plain, c.stress}; len(due) > 0; {
		r, before := due[0], c.levels()
		faults, err := c.confirmedFaults(r)
		if err == nil && len(faults) > 0 {
			err = c.blame(r, faults)
		}
		if err != nil {
			return err
		}
		if c.apply(nil); len(faults) == 0 && slices.Equal(before, c.levels()) {
			due = due[1:]
		} else if r == c.plain {
			// What went wrong may not do so every time, so stress runs twice from now on.
			due = []*round{c.plain, c.stress, c.stress}
		} else {
			due = []*round{c.stress, c.plain, c.stress}
		}
	}
	c.verified = c.levels()
	return nil
}

// begin gives a baseline to each round that is needed.
func (c *check) begin() error {
	if c.plain.baselines > 0 {
		return nil
	}
	if err := c.plain.addBaseline(); err != nil {
		return err
	}
	for _, s := range c.suites {
		s.findRoots(c.plain.first)
	}
	if c.apply(nil); !c.changes(parallel) {
		return nil
	}
	defer c.apply(nil)
	return c.beginStress()
}

// raceSlowdown is the most that the race detector is said to cost.
const raceSlowdown = 20

// beginStress goes without -race if the tests, which have just run, cannot start with it.
func (c *check) beginStress() error {
	r := c.stress
	r.omitted, r.excluded = c.omitted(r), maps.Clone(c.plain.excluded)
	r.patience = minPatience + raceSlowdown*c.plain.first.Duration()
	err := r.addBaseline()
	if err == nil && len(r.first.Tests) == 0 && r.first.Ending == gotest.Crashed {
		err = errors.New(strings.TrimSpace(r.first.Output))
	}
	if err == nil || errors.Is(err, ErrInterrupted) {
		return err
	}
	c.notes = append(c.notes, "-race is not available, so races that fail no test were not seen: "+lastLine(err.Error()))
	r.flags, r.baselines, r.known = r.flags.With("race", "false"), 0, map[key]bool{}
	return r.addBaseline()
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

// omitted returns the top-level tests that r has no use for now. Stress is for
// the suites that become parallel, and the tests that could run beside those. A
// sequential suite is spared, because only the library would shuffle its methods.
func (c *check) omitted(r *round) (roots []string) {
	if r != c.stress {
		return nil
	}
	for _, t := range c.plain.first.Tests {
		if t.Parent != nil {
			continue
		}
		highest := unchanged
		for _, s := range owners(c.suites, t.Name) {
			highest = max(highest, s.level())
		}
		if highest == moved || highest == unchanged && !t.Parallel() {
			roots = append(roots, t.Name)
		}
	}
	return roots
}

// faults runs the plan in one round, if it concerns that.
func (c *check) faults(r *round) ([]fault, error) {
	if r == c.stress && !c.changes(parallel) || !c.changes(moved) {
		return nil, nil
	}
	omitted := c.omitted(r)
	if err := r.try(omitted); err != nil {
		return nil, err
	}
	return r.faults(omitted), nil
}

// confirmedFaults is faults, less those that another baseline shows too.
func (c *check) confirmedFaults(r *round) ([]fault, error) {
	faults, err := c.faults(r)
	if err != nil || len(faults) == 0 || r.baselines >= maxBaselines {
		return faults, err
	}
	excluded := len(r.excluded)
	if err := r.addBaseline(); err != nil {
		return nil, err
	}
	if len(r.excluded) > excluded {
		return c.confirmedFaults(r)
	}
	return r.faults(c.omitted(r)), nil
}
