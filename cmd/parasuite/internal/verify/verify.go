// Package verify checks a migration by running tests before and after it, and
// makes the plan step back wherever they differ.
//
// A package has two rounds. The plain one runs every test once. The stress
// round runs those that are to overlap, shuffled, repeated and under the race
// detector. Each has a baseline, from the files as they are, and compares with
// it runs of the plan, which reach the go command as an overlay. What differs is
// a fault, and each fault lowers some suite by a level. The package is done
// when both rounds are clean for one and the same plan.
package verify

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/progress"
)

// A Job is a plan to verify.
type Job struct {
	Workspace *load.Workspace
	Families  []*plan.Family
	Flags     gotest.Flags
	Status    *progress.Line
	// Rewrite returns the contents that Families give to files now, by name.
	Rewrite func() (map[string][]byte, error)
}

// A Result is what there is to say besides the steps back, which are in the plan.
type Result struct {
	Packages []Package // those with tests
	Notes    []Note
	Counts   map[*plan.Suite]Count
}

// A Package is one whose tests were run.
type Package struct {
	Dir           string
	Before, After Time
}

// A Note is about a package, and no one suite.
type Note struct{ Dir, Text string }

// A Time is that from an edit of the tests to their verdict.
type Time struct{ Build, Tests time.Duration }

// A Count says how many tests a suite has, and of how many a run proves nothing.
type Count struct{ Tests, Unchecked int }

// ErrInterrupted is the error when the context ends.
var ErrInterrupted = errors.New("interrupted")

// Run takes the packages that the plan changes, one at a time, and lowers the
// plan until their tests behave as before.
func (j *Job) Run(ctx context.Context) (*Result, error) {
	byDir := subjects(j.Workspace, j.Families)
	var testers []*tester
	for i, dir := range slices.Sorted(maps.Keys(byDir)) {
		t := &tester{Job: j, ctx: ctx, dir: dir, label: fmt.Sprintf("package %d of %d, %s", i+1, len(byDir), filepath.Base(dir))}
		t.check = newCheck(byDir[dir], j.Flags, t.test)
		testers = append(testers, t)
	}
	// A family may span packages, so one of them can undo what another relied on.
	for {
		i := slices.IndexFunc(testers, func(t *tester) bool { return t.check.stale() })
		if i < 0 {
			return j.result(testers)
		}
		if err := testers[i].check.run(snapshot(j.Families)); err != nil {
			return nil, err
		}
	}
}

func (j *Job) result(testers []*tester) (*Result, error) {
	r := &Result{Counts: map[*plan.Suite]Count{}}
	for _, t := range testers {
		for _, s := range t.check.suites {
			suite, here := s.ladder.(planned).Suite, t.check.count(s)
			r.Counts[suite] = Count{r.Counts[suite].Tests + here.Tests, r.Counts[suite].Unchecked + here.Unchecked}
		}
		for _, text := range t.notes() {
			r.Notes = append(r.Notes, Note{t.dir, text})
		}
		if len(t.check.plain.first.Tests) > 0 {
			p, err := t.timed()
			if err != nil {
				return nil, err
			}
			r.Packages = append(r.Packages, p)
		}
	}
	return r, nil
}

// A tester runs go test for the check of one package.
type tester struct {
	*Job
	ctx        context.Context
	dir, label string
	check      *check
	cutShort   bool // some run hung or crashed
}

func (t *tester) notes() []string {
	notes := append(t.check.gaps(), t.check.notes...)
	if t.cutShort {
		notes = append(notes, "a run hung or crashed, so some teardown did not run; look for what it left behind")
	}
	return notes
}

func (t *tester) test(req request) (*gotest.Run, error) {
	cmd, side := gotest.Command{Flags: req.flags, Patience: req.patience}, "before"
	if req.after {
		overlay, err := t.Rewrite()
		if err != nil {
			return nil, err
		}
		cmd.Overlay, side = overlay, "after"
	}
	if req.flags.Has("race") {
		side += ", -race"
	}
	return t.run(cmd, side)
}

func (t *tester) run(cmd gotest.Command, what string) (*gotest.Run, error) {
	cmd.Package, cmd.Progress = t.dir, gotest.Show(t.Status, t.label+", "+what)
	run, err := cmd.Run(t.ctx)
	if t.ctx.Err() != nil {
		return nil, ErrInterrupted
	}
	t.cutShort = t.cutShort || err == nil && len(run.Tests) > 0 && run.Ending != gotest.Finished
	return run, err
}

// timed adds the time of a build to that of the plain round's runs. Their own
// builds do not compare, since the first of them also compiled the dependencies.
func (t *tester) timed() (p Package, err error) {
	p = Package{Dir: t.dir, Before: Time{Tests: t.check.plain.first.Duration()}}
	after, err := t.Rewrite()
	if err != nil {
		return p, err
	}
	if p.Before.Build, err = t.build(map[string][]byte{}); err != nil || !t.check.changes(moved) {
		p.After = p.Before
		return p, err
	}
	p.After.Tests = t.check.plain.last.Duration()
	p.After.Build, err = t.build(after)
	return p, err
}

// build times go test, short of running anything, after an edit of every test file.
func (t *tester) build(overlay map[string][]byte) (time.Duration, error) {
	entries, err := os.ReadDir(t.dir)
	for _, entry := range entries {
		if isTestFile(entry.Name()) {
			touch(overlay, filepath.Join(t.dir, entry.Name()))
		}
	}
	start := time.Now()
	if err == nil {
		_, err = t.run(gotest.Command{Flags: t.check.plain.flags, Overlay: overlay, Mode: gotest.Built}, "timing the build")
	}
	return time.Since(start), err
}

// touch gives a file a content that the build cache has not seen.
func touch(overlay map[string][]byte, name string) {
	content, ok := overlay[name]
	if !ok {
		var err error
		if content, err = os.ReadFile(name); err != nil {
			return // The go command has no use for it either, or the tests would not have built.
		}
	}
	overlay[name] = fmt.Appendf(slices.Clip(content), "\n// %d\n", time.Now().UnixNano())
}
