package verify

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// A tester runs go test for the check of one package.
type tester struct {
	*Job
	ctx        context.Context
	dir, label string
	check      *check
	cutShort   bool // some run hung or crashed
}

func newTester(ctx context.Context, j *Job, dir, label string, suites []*subject) *tester {
	t := &tester{Job: j, ctx: ctx, dir: dir, label: label + ", " + filepath.Base(dir)}
	t.check = newCheck(j, suites, t.test)
	return t
}

func (t *tester) notes() []string {
	notes := append(t.check.gaps(), t.check.notes...)
	if t.cutShort {
		notes = append(notes, "a run hung or crashed, so some teardown did not run; look for what it left behind")
	}
	return notes
}

func (t *tester) test(req request) (*gotest.Run, error) {
	cmd := gotest.Command{Flags: req.flags, Patience: req.patience, Repeat: req.repeat}
	if req.repeat.Max > 1 {
		cmd.Mode = gotest.Repeated
	} else if req.sampled {
		cmd.Mode = gotest.Sampled
	}
	if req.flags.Has("race") { // By default, each process would sleep for a second at its end.
		cmd.Env = []string{"GORACE=atexit_sleep_ms=0 " + os.Getenv("GORACE")}
	}
	if req.busy {
		defer occupyCores(t.Cores)()
	}
	if req.after {
		overlay, err := t.Rewrite()
		if err != nil {
			return nil, err
		}
		cmd.Overlay = overlay
	}
	return t.run(cmd, req.purpose)
}

// occupyCores keeps n cores busy until stop is called.
func occupyCores(n int) (stop func()) {
	var stopped atomic.Bool
	for range n {
		go func() {
			for !stopped.Load() {
				runtime.Gosched()
			}
		}()
	}
	return func() { stopped.Store(true) }
}

func (t *tester) run(cmd gotest.Command, purpose string) (*gotest.Run, error) {
	t.Status.Step(t.label + ": " + purpose)
	cmd.Package, cmd.Progress = t.dir, gotest.Show(t.Status, t.label+": "+purpose)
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
	p = Package{Dir: t.dir, Before: Time{Tests: t.check.timeBefore()}, Overlaps: t.check.overlaps(), Slots: t.check.slots()}
	after, err := t.Rewrite()
	if err != nil {
		return p, err
	}
	if p.Before.Build, err = t.build(map[string][]byte{}, "before"); err != nil || !t.check.changes() {
		p.After = p.Before
		return p, err
	}
	p.After.Tests = t.check.timeAfter
	p.After.Build, err = t.build(after, "after")
	return p, err
}

// build times go test, short of running anything, after an edit of every test file.
func (t *tester) build(overlay map[string][]byte, side string) (time.Duration, error) {
	entries, err := os.ReadDir(t.dir)
	for _, entry := range entries {
		if isTestFile(entry.Name()) {
			touch(overlay, filepath.Join(t.dir, entry.Name()))
		}
	}
	start := time.Now()
	if err == nil {
		_, err = t.run(gotest.Command{Flags: t.check.plain.flags, Overlay: overlay, Mode: gotest.Built}, "timing the build "+side)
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
