// Package profile is the profile subcommand.
package profile

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/progress"
)

const usage = `usage: parasuite profile [-html file] [packages] [-- flags for go test]

Profile runs the tests, uncached and one package at a time, and says where the
time goes and what would shorten it.

The exit status is 0 if all tests passed, 1 if some failed or did not get to
run, and 2 for bad usage.

`

type command struct {
	html     string
	patterns []string
	flags    gotest.Flags
	machine
}

// A machine is what the tests have to run on.
type machine struct {
	Cores int
	Slots int // the value of -parallel: what the flags say, until a run shows otherwise
}

// Main runs the subcommand with the arguments that follow its name, and
// returns the exit status.
func Main(args []string) int {
	cmd, err := parse(args)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		return 2
	}
	passed, err := cmd.run()
	if err != nil {
		fmt.Fprintln(os.Stderr, "parasuite profile:", err)
		return 2
	} else if !passed {
		return 1
	}
	return 0
}

// parse reads the arguments, and prints what is wrong with them.
func parse(args []string) (*command, error) {
	cmd, flags := &command{}, flag.NewFlagSet("profile", flag.ContinueOnError)
	flags.StringVar(&cmd.html, "html", "", "also write a timeline of the tests to `file`")
	flags.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flags.PrintDefaults()
	}
	args, cmd.flags = gotest.Split(args)
	err := flags.Parse(args)
	cmd.patterns = flags.Args()
	return cmd, err
}

// prepare checks the arguments, and completes the flags for go test.
func (c *command) prepare() (err error) {
	if i := slices.IndexFunc(c.patterns, func(p string) bool { return strings.HasPrefix(p, "-") }); i >= 0 {
		return fmt.Errorf("profile's flags go before the packages, and those for go test after --: %s", c.patterns[i])
	}
	if strings.HasSuffix(c.html, "...") || strings.HasSuffix(c.html, ".go") {
		return fmt.Errorf("-html needs the name of a file to write, such as profile.html, not %s", c.html)
	}
	if err := c.flags.Check(); err != nil {
		return err
	}
	if c.flags, err = c.flags.Complete("parallel", "exec", "cpu"); err != nil {
		return err
	}
	if count, ok := c.flags.Lookup("count"); ok && count != "1" || c.flags.Has("cpu") {
		return errors.New("a profile is of one run, so leave out -count and -cpu; GOMAXPROCS sets the number of cores")
	}
	c.flags, c.Cores = c.flags.With("count", "1"), runtime.GOMAXPROCS(0)
	c.Slots, err = c.flags.Slots(c.Cores)
	return err
}

func (c *command) run() (passed bool, err error) {
	if err := c.prepare(); err != nil {
		return false, err
	}
	targets, err := list(c.patterns, c.flags)
	if err != nil {
		return false, err
	}
	if err := c.tryPage(); err != nil {
		return false, err
	}
	recordings, err := c.measure(targets)
	r := newReport(recordings, len(targets), c.machine)
	if len(r.Packages) > 0 {
		err = cmp.Or(err, r.print(os.Stdout), c.savePage(r))
	}
	return r.passed(), err
}

// tryPage finds out that the page cannot be written, before minutes of tests.
func (c *command) tryPage() error {
	if c.html == "" {
		return nil
	}
	f, err := os.OpenFile(c.html, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	return f.Close()
}

func (c *command) savePage(r *report) error {
	if c.html == "" {
		return nil
	}
	page, err := r.page()
	if err != nil {
		return err
	}
	return os.WriteFile(c.html, []byte(page), 0o666)
}

// measure runs the packages until they are done, or an interrupt or an error comes.
// It catches interrupts only meanwhile, so one during the analysis ends the command.
func (c *command) measure(targets []target) (recordings []recording, err error) {
	ctx, stop := gotest.NotifyContext()
	defer stop()
	status := progress.New(os.Stderr)
	defer status.Clear()
	for i, t := range targets {
		label := fmt.Sprintf("package %d of %d", i+1, len(targets))
		run, spans, err := record(ctx, gotest.Command{Package: t.ImportPath, Flags: c.flags, Progress: gotest.Show(status, label)})
		if err != nil {
			return recordings, err
		}
		if complaint := run.BadFlag(); complaint != "" {
			return recordings, fmt.Errorf("%s: %s", t.ImportPath, complaint)
		}
		if recordings = append(recordings, recording{t, run, spans}); ctx.Err() != nil {
			break
		}
	}
	return recordings, nil
}
