// Package vet runs the checks, as "parasuite vet" and as a tool of "go vet".
package vet

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/checks"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/progress"
)

// The exit statuses.
const (
	statusClean = iota
	statusFindings
	statusFailed
)

type command struct {
	fix, json bool
	tags      string
	patterns  []string
}

// Main runs "parasuite vet" with the arguments that follow those words. It
// returns the exit status: 0 if there is nothing to report, 1 if there are
// findings, and 2 for bad usage or packages that do not load.
func Main(args []string) int {
	c, err := parse(args)
	if errors.Is(err, flag.ErrHelp) {
		return statusClean
	} else if err != nil {
		return statusFailed // Package flag has printed it.
	}
	found, err := c.run()
	if err != nil {
		fmt.Fprintln(os.Stderr, "parasuite vet:", err)
		return statusFailed
	}
	return min(found, statusFindings)
}

func parse(args []string) (*command, error) {
	c, flags := new(command), flag.NewFlagSet("parasuite vet", flag.ContinueOnError)
	flags.BoolVar(&c.fix, "fix", false, "apply the fixes, and report what is left")
	flags.BoolVar(&c.json, "json", false, "print the findings to standard output as JSON")
	flags.StringVar(&c.tags, "tags", "", "a comma-separated `list` of build tags")
	flags.Usage = func() { usage(flags) }
	err := flags.Parse(args)
	if c.patterns = flags.Args(); len(c.patterns) == 0 {
		c.patterns = []string{"."}
	}
	return c, err
}

func usage(flags *flag.FlagSet) {
	fmt.Fprint(os.Stderr, "usage: parasuite vet [-fix] [-json] [-tags list] [packages]\n\n",
		"Vet reports what makes a suite unsafe to run in parallel.\n\nFlags:\n")
	flags.PrintDefaults()
	fmt.Fprint(os.Stderr, "\nChecks:\n")
	for _, check := range checks.All() {
		title, _, _ := strings.Cut(check.Doc, "\n")
		fmt.Fprintf(os.Stderr, "  %-14s %s\n", check.Name, title)
	}
}

// run prints the findings that are left after any fixes, and returns their number.
func (c *command) run() (int, error) {
	for _, pattern := range c.patterns {
		if strings.HasPrefix(pattern, "-") {
			return 0, fmt.Errorf("put %s before the packages", pattern)
		}
	}
	if c.fix {
		if err := load.FinishWrite(os.Stderr); err != nil {
			return 0, err
		}
	}
	r, err := c.analyze()
	if err == nil && c.fix {
		r, err = c.fixAndAnalyze(r)
	}
	if err != nil {
		return 0, err
	}
	if c.json {
		return len(r.findings), r.graph.PrintJSON(os.Stdout)
	}
	r.print(os.Stderr)
	return len(r.findings), nil
}

func (c *command) analyze() (*report, error) {
	status := progress.New(os.Stderr)
	defer status.Clear()
	w, err := load.Load(c.patterns, c.tags, status)
	if err != nil {
		return nil, err
	}
	status.Printf("running the checks")
	return analyze(w)
}

// fixAndAnalyze looks again after a fix, since one can bring another finding
// to light, and moves the lines of the rest.
func (c *command) fixAndAnalyze(r *report) (*report, error) {
	changed, err := r.fix()
	if err != nil || len(changed) == 0 {
		return r, err
	}
	for _, name := range changed {
		fmt.Fprintln(os.Stderr, "fixed", relative(name))
	}
	return c.analyze()
}
