// Package migrate is the migrate subcommand.
package migrate

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/aymanbagabas/go-udiff"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/progress"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/verify"
)

const usage = `usage: parasuite migrate [-parallel] [-diff] [-tags list] [packages]
       parasuite migrate -verify [flags] [packages] [-- flags for go test]

Migrate moves the testify suites in the packages to parasuite, in place. A suite
behaves as it did before, or is left untouched and the report says why.

The exit status is 0 if no suite was left, 1 if some were, and 2 if the command
could not do its work.

`

type command struct {
	parallel, diff, verify bool
	tags                   string
	patterns               []string

	testFlags gotest.Flags // those after --
	runFlags  gotest.Flags // all that -verify passes on
	slots     int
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
	left, err := cmd.run()
	if err != nil {
		fmt.Fprintln(os.Stderr, "parasuite migrate:", err)
		return 2
	}
	return min(left, 1)
}

// parse reads the arguments, and prints what is wrong with them.
func parse(args []string) (*command, error) {
	cmd, flags := &command{}, flag.NewFlagSet("migrate", flag.ContinueOnError)
	flags.BoolVar(&cmd.parallel, "parallel", false, "also run each suite's tests in parallel, where that looks safe")
	flags.BoolVar(&cmd.verify, "verify", false, "run the tests before and after, and step back where they differ")
	flags.BoolVar(&cmd.diff, "diff", false, "print the change as a unified diff, and write nothing")
	flags.StringVar(&cmd.tags, "tags", "", "a comma-separated `list` of build tags")
	flags.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flags.PrintDefaults()
	}
	err := flags.Parse(args)
	if cmd.patterns = flags.Args(); cmd.verify {
		// Parse has dropped a -- that comes before any package.
		own, testFlags := gotest.Split(args)
		cmd.patterns, cmd.testFlags = own[min(len(args)-flags.NArg(), len(own)):], testFlags
	}
	if len(cmd.patterns) == 0 {
		cmd.patterns = []string{"."}
	}
	return cmd, err
}

// run returns the number of suites that were left.
func (c *command) run() (left int, err error) {
	if i := slices.IndexFunc(c.patterns, func(p string) bool { return strings.HasPrefix(p, "-") }); i >= 0 {
		return 0, fmt.Errorf("flags go before the packages: %s", c.patterns[i])
	}
	if err := c.begin(); err != nil {
		return 0, err
	}
	m, err := c.prepare()
	if err != nil {
		return 0, err
	}
	r := newReport(c, m)
	if c.diff {
		if err := printDiff(os.Stdout, m.changes); err != nil {
			return 0, err
		}
		return r.left, r.print(os.Stderr)
	}
	if err := m.write(); err != nil {
		return 0, err
	}
	return r.left, r.print(os.Stdout)
}

// begin does what must come before the packages are read.
func (c *command) begin() error {
	if c.verify {
		if err := c.prepareFlags(); err != nil {
			return err
		}
		fmt.Fprint(os.Stderr, warning)
	}
	if c.diff {
		return nil
	}
	return load.FinishWrite(os.Stderr)
}

// A migration is decided, but not yet written.
type migration struct {
	ws       *load.Workspace
	families []*plan.Family
	changes  map[string]change
	verified *verify.Result // nil without -verify
}

func (c *command) prepare() (m migration, err error) {
	status := progress.New(os.Stderr)
	defer status.Clear()
	if m.ws, err = load.Load(c.patterns, c.tags, status); err != nil {
		return m, err
	}
	if err = m.ws.CheckLibrary(); err != nil {
		return m, err
	}
	status.Printf("reading %d suites", len(m.ws.Program.Suites))
	if m.families, err = plan.Decide(m.ws, c.parallel); err != nil {
		return m, err
	}
	if err = m.rewrite(status); err != nil {
		return m, err
	}
	status.Clear()
	if m.printOldModules(os.Stderr); !c.verify {
		return m, nil
	}
	if m.verified, err = c.runTests(m.ws, m.families, status); err != nil {
		return m, err
	}
	err = m.rewrite(status)
	return m, err
}

// printOldModules says which modules need a newer go line, before any long work begins.
func (m *migration) printOldModules(w io.Writer) {
	if !slices.ContainsFunc(m.families, (*plan.Family).Moves) {
		return
	}
	for _, module := range m.ws.OldModules(slices.Collect(maps.Keys(m.changes))) {
		fmt.Fprintf(w, "The migrated code needs a Go 1.24 toolchain, but %s says go %s, which CI may install. Run, in its directory:\n\tgo get go@1.24.0\n",
			shorten(module.GoMod), module.GoVersion)
	}
}

// rewrite sets the changes to what the plans say now.
func (m *migration) rewrite(status *progress.Line) (err error) {
	status.Printf("checking the rewritten packages")
	if m.changes, err = compilingChanges(m.ws, m.families); err != nil {
		return err
	}
	return m.ws.CheckRequirements(slices.Collect(maps.Keys(m.changes)))
}

func (m *migration) write() error {
	// An interrupt now would part a base from its suites, and the end is near.
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	files := map[string][]byte{}
	for name, c := range m.changes {
		if now, err := os.ReadFile(name); err != nil || !bytes.Equal(now, c.before) {
			return fmt.Errorf("%s changed while it was being migrated; no file was changed", shorten(name))
		}
		files[name] = c.after
	}
	return m.ws.Write(files)
}

func printDiff(w io.Writer, changes map[string]change) error {
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		c, short := changes[name], shorten(name)
		if _, err := io.WriteString(w, udiff.Unified(short, short, string(c.before), string(c.after))); err != nil {
			return err
		}
	}
	return nil
}
