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

	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/progress"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/textfile"
)

const usage = `usage: parasuite migrate [-parallel] [-diff] [-tags list] [packages]

Migrate moves the testify suites in the packages to parasuite, in place. A suite
behaves as it did before, or is left untouched and the report says why.

The exit status is 0 if no suite was left, 1 if some were, and 2 if the command
could not do its work.

`

type command struct {
	parallel, diff bool
	tags           string
	patterns       []string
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
	flags.BoolVar(&cmd.diff, "diff", false, "print the change as a unified diff, and write nothing")
	flags.StringVar(&cmd.tags, "tags", "", "a comma-separated `list` of build tags")
	flags.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flags.PrintDefaults()
	}
	err := flags.Parse(args)
	if cmd.patterns = flags.Args(); len(cmd.patterns) == 0 {
		cmd.patterns = []string{"."}
	}
	return cmd, err
}

// run returns the number of suites that were left.
func (c *command) run() (left int, err error) {
	if i := slices.IndexFunc(c.patterns, func(p string) bool { return strings.HasPrefix(p, "-") }); i >= 0 {
		return 0, fmt.Errorf("flags go before the packages: %s", c.patterns[i])
	}
	ws, families, changes, err := c.prepare()
	if err != nil {
		return 0, err
	}
	r := newReport(c, ws, families)
	if c.diff {
		if err := printDiff(os.Stdout, changes); err != nil {
			return 0, err
		}
		return r.left, r.print(os.Stderr)
	}
	if err := write(changes); err != nil {
		return 0, err
	}
	return r.left, r.print(os.Stdout)
}

func (c *command) prepare() (*load.Workspace, []*plan.Family, map[string]change, error) {
	status := progress.New(os.Stderr)
	defer status.Clear()
	ws, err := load.Load(c.patterns, c.tags, status)
	if err != nil {
		return nil, nil, nil, err
	}
	status.Printf("reading %d suites", len(ws.Program.Suites))
	families, err := plan.Decide(ws, c.parallel)
	if err != nil {
		return nil, nil, nil, err
	}
	status.Printf("checking the rewritten packages")
	changes, err := compilingChanges(ws, families)
	if err != nil {
		return nil, nil, nil, err
	}
	return ws, families, changes, ws.CheckRequirements(slices.Collect(maps.Keys(changes)))
}

func write(changes map[string]change) error {
	// An interrupt now would part a base from its suites, and the end is near.
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	files := map[string][]byte{}
	for name, c := range changes {
		if now, err := os.ReadFile(name); err != nil || !bytes.Equal(now, c.before) {
			return fmt.Errorf("%s changed while it was being migrated; no file was changed", shorten(name))
		}
		files[name] = c.after
	}
	return textfile.WriteAll(files)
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
