package migrate

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/progress"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/rewrite"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/verify"
)

const warning = `-verify runs these tests several times, and many at once, against whatever they connect to.
No file changes until it is done; Ctrl-C stops it.
`

// minSlots is enough for tests to overlap, and for most of the gain in those that wait.
const minSlots = 16

// unverifiable lists the flags that defeat -verify's overlay.
var unverifiable = []string{"cover", "covermode", "coverpkg", "coverprofile", "overlay"}

// prepareFlags checks and completes the flags for go test.
func (c *command) prepareFlags() error {
	all, err := c.testFlags.Complete(append([]string{"skip", "parallel"}, unverifiable...)...)
	if err != nil {
		return err
	}
	for _, name := range unverifiable {
		if all.Has(name) {
			return fmt.Errorf("-verify cannot work with go test's -%s, which would test the files as they are; take it out of the flags, and of GOFLAGS", name)
		}
	}
	if tags, ok := all.Lookup("tags"); ok && c.tags != "" && tags != c.tags {
		return fmt.Errorf("-tags has two values; give it once, before the packages")
	} else if ok {
		c.tags = tags
	} else if c.tags != "" {
		all = all.With("tags", c.tags)
	}
	if c.slots, err = all.Slots(max(minSlots, 2*runtime.GOMAXPROCS(0))); err != nil {
		return err
	}
	if c.parallel {
		all = all.With("parallel", strconv.Itoa(c.slots))
	}
	c.testFlags, c.runFlags = c.testFlags.Without("parallel", "tags"), all
	return c.testFlags.Check()
}

// runTests makes families step back until their tests behave as before.
func (c *command) runTests(ws *load.Workspace, families []*plan.Family, status *progress.Line) (*verify.Result, error) {
	ctx, stop := gotest.NotifyContext()
	defer stop()
	job := verify.Job{Workspace: ws, Families: families, Flags: withLibrary(ws, c.runFlags), Status: status, Rewrite: func() (map[string][]byte, error) {
		changes, err := formatted(rewrite.Files(ws, families))
		contents := map[string][]byte{}
		for name, change := range changes {
			contents[name] = change.after
		}
		return contents, err
	}}
	result, err := job.Run(ctx)
	if ctx.Err() != nil {
		err = verify.ErrInterrupted
	}
	if err != nil {
		return nil, fmt.Errorf("no file was changed: %w", err)
	}
	return result, nil
}

// withLibrary turns the go command to the module cache, if there is a vendor
// directory that lacks the library because nothing imports that yet.
func withLibrary(ws *load.Workspace, flags gotest.Flags) gotest.Flags {
	if ws.VendorCommand() != "" {
		if _, err := gotest.Go("list", string(model.Parasuite)); err != nil {
			return flags.With("mod", "readonly")
		}
	}
	return flags
}

// unchecked says of how many of a suite's tests the runs prove nothing.
func (r *report) unchecked(f *plan.Family, s *plan.Suite) string {
	if r.verified == nil || f.Left != nil || r.verified.Counts[s].Unchecked == 0 {
		return ""
	}
	count := r.verified.Counts[s]
	return fmt.Sprintf(" (%d of %s not checked)", count.Unchecked, plural(count.Tests, "test"))
}

// printTimes ends the report of a run with -verify.
func (r *report) printTimes(w io.Writer) {
	for _, note := range r.verified.Notes {
		fmt.Fprintf(w, "%s: %s\n", packageName(note.Dir), note.Text)
	}
	if len(r.verified.Packages) == 0 {
		return
	}
	fmt.Fprintln(w, "Time from an edit to a verdict, as build + tests:")
	for _, p := range r.verified.Packages {
		fmt.Fprintf(w, "\t%s: %s before, %s after\n", packageName(p.Dir), sum(p.Before), sum(p.After))
	}
	if r.cmd.parallel {
		fmt.Fprintf(w, "Both are at -parallel %d. The default is the number of cores, too few for tests that wait, so use:\n\t%s\n",
			r.cmd.slots, r.cmd.testCommand("-parallel", strconv.Itoa(r.cmd.slots)))
	}
}

func sum(t verify.Time) string {
	return fmt.Sprintf("%.1f s (%.1f + %.1f)", (t.Build + t.Tests).Seconds(), t.Build.Seconds(), t.Tests.Seconds())
}

// packageName spells a package's directory as a pattern.
func packageName(dir string) string {
	if short := shorten(dir); short != "." && !filepath.IsAbs(short) {
		return "." + string(os.PathSeparator) + short
	}
	return shorten(dir)
}
