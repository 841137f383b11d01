package migrate

import (
	"cmp"
	"fmt"
	"go/version"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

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

// slots is enough for tests to overlap, and for most of the gain in those that wait.
const slots = 16

// libraryVariables lists the variables of the environment that the library
// reads. Testify does not, so they would make the two sides differ.
var libraryVariables = []string{
	"TESTIFY_M", "TESTIFY_X", "TESTIFY_SHARD", "TESTIFY_SEED", "TESTIFY_TIMEOUT", "TESTIFY_ABANDON", "TESTIFY_ISOLATE", "PARASUITE_PROFILE",
}

func clearVariables(w io.Writer) {
	for _, name := range libraryVariables {
		if strings.TrimSpace(os.Getenv(name)) != "" {
			fmt.Fprintf(w, "-verify clears %s, which only the migrated tests would obey.\n", name)
			os.Unsetenv(name)
		}
	}
}

// unverifiable lists the flags that defeat -verify's overlay.
var unverifiable = []string{"cover", "covermode", "coverpkg", "coverprofile", "overlay"}

// prepareFlags checks and completes the flags for go test.
func (c *command) prepareFlags() error {
	all, err := c.testFlags.Complete(append([]string{"run", "skip", "parallel", "exec"}, unverifiable...)...)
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
	if c.slots, err = all.Slots(slots); err != nil {
		return err
	} else if !c.parallel {
		c.slots = 0
	}
	clearVariables(os.Stderr)
	c.runFlags = all
	return c.testFlags.Check()
}

// runTests makes families step back until their tests behave as before.
func (c *command) runTests(ws *load.Workspace, families []*plan.Family, status *progress.Line) (*verify.Result, error) {
	checkToolchain(os.Stderr, families)
	ctx, stop := gotest.NotifyContext()
	defer stop()
	job := verify.Job{Workspace: ws, Families: families, Flags: withLibrary(ws, c.runFlags), Slots: c.slots, Cores: runtime.GOMAXPROCS(0), Status: status}
	job.Rewrite = func() (map[string][]byte, error) {
		changes, err := formatted(rewrite.Files(ws, families))
		contents := map[string][]byte{}
		for name, change := range changes {
			contents[name] = change.after
		}
		return contents, err
	}
	result, err := job.Run(ctx)
	if ctx.Err() != nil {
		err = verify.ErrInterrupted
	}
	if err != nil {
		return nil, fmt.Errorf("no file was changed: %w", err)
	}
	return result, nil
}

// checkToolchain keeps Isolate from being tried where it cannot work.
func checkToolchain(w io.Writer, families []*plan.Family) {
	theirs, _ := gotest.Env("GOVERSION")
	if lang := version.Lang(theirs); lang == "" || version.Compare(lang, "go1.25") >= 0 {
		return
	}
	wanted := false
	for _, f := range families {
		for _, s := range f.Suites {
			if s.CanIsolate = false; s.Untried == plan.Isolated {
				s.Untried, wanted = plan.AsIs, true
			}
		}
	}
	if wanted {
		fmt.Fprintf(w, "No test can have a process of its own, since that needs a Go 1.25 toolchain, and this is %s.\n", theirs)
	}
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
	if r.verified == nil || f.Left != nil || r.verified.Suites[s].Unchecked == 0 {
		return ""
	}
	count := r.verified.Suites[s]
	return fmt.Sprintf(" (%d of %s not checked)", count.Unchecked, plural(count.Tests, "test"))
}

// printTimes begins the report of a run with -verify.
func (r *report) printTimes(w io.Writer) {
	if len(r.verified.Packages) == 0 {
		return
	}
	var saved time.Duration
	for _, p := range r.verified.Packages {
		if p.Overlaps {
			saved += p.Before.Tests - p.After.Tests
		}
	}
	verb := "Saved"
	if saved = saved.Round(100 * time.Millisecond); saved < 0 {
		verb = "Lost"
	}
	fmt.Fprintf(w, "%s %.1f s of the time that the tests take under plain go test:\n", verb, saved.Abs().Seconds())
	for _, p := range r.verified.Packages {
		fmt.Fprintf(w, "\t%s: %.1f s before, %.1f s after", packageName(p.Dir), p.Before.Tests.Seconds(), p.After.Tests.Seconds())
		if !p.Overlaps {
			fmt.Fprint(w, ", but no more tests overlap")
		} else if p.Slots > 0 {
			fmt.Fprintf(w, ", with DefaultParallel(%d)", p.Slots)
		}
		fmt.Fprintf(w, " (the build: %.1f s before, %.1f s after)\n", p.Before.Build.Seconds(), p.After.Build.Seconds())
	}
}

// printProspects names the few suites in which most time is still to be saved.
func (r *report) printProspects(w io.Writer) {
	const few, least = 3, time.Second / 2
	inTurn := func(l line) time.Duration { return r.verified.Suites[l.suite].InTurn }
	lines := slices.DeleteFunc(slices.Clone(r.lines), func(l line) bool { return inTurn(l) < least || obstacle(l) == nil })
	if len(lines) == 0 || !r.cmd.parallel {
		return
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(inTurn(b), inTurn(a)) })
	fmt.Fprintln(w, "What would save most:")
	for _, l := range lines[:min(few, len(lines))] {
		why := obstacle(l)
		fmt.Fprintf(w, "\tup to %.1f s in %s, at %s: %s\n", inTurn(l).Seconds(), l.suite.Name(), place(r.ws.Position(why.Pos)), why.Text)
	}
}

// obstacle returns why tests of the line's suite still run one by one, or nil.
func obstacle(l line) *plan.Reason {
	switch s := l.suite; {
	case l.family.Left != nil:
		return l.family.Left
	case !s.IsParallel():
		return s.Why
	case len(s.NewlySerial()) > 0:
		return s.NewlySerial()[0].Reason
	}
	return nil
}

func (r *report) printNotes(w io.Writer) {
	for _, note := range r.verified.Notes {
		fmt.Fprintf(w, "%s: %s\n", packageName(note.Dir), note.Text)
	}
}

// packageName spells a package's directory as a pattern.
func packageName(dir string) string {
	if short := shorten(dir); short != "." && !filepath.IsAbs(short) {
		return "." + string(os.PathSeparator) + short
	}
	return shorten(dir)
}
