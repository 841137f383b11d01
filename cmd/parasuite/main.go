// Parasuite finds what makes a test suite unsafe to run in parallel, moves
// testify's suites to github.com/parasuite/parasuite/suite, and shows where
// the time of a test run goes.
//
// Usage:
//
//	parasuite vet [-fix] [-json] [-tags list] [packages]
//	parasuite migrate [-parallel] [-diff] [-tags list] [packages]
//	parasuite migrate -verify [flags] [packages] [-- flags for go test]
//	parasuite profile [-html file] [packages] [-- flags for go test]
//	parasuite version
//
// The exit status is 0 if there is nothing to report, 1 if vet has findings,
// suites were left or profiled tests failed, and 2 for bad usage or packages that
// do not load.
package main

import (
	"fmt"
	"os"
	"runtime/debug"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/migrate"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/profile"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/vet"
)

const usage = `Parasuite makes test suites safe to run in parallel.

usage: parasuite <command> [flags] [packages]

The commands are:

	migrate  move testify suites to parasuite
	profile  show where the time of a test run goes
	version  print the version of this command
	vet      report what makes a suite unsafe in parallel

Run "parasuite <command> -h" for a command's flags.
`

var commands = map[string]func(args []string) int{
	"migrate": migrate.Main,
	"profile": profile.Main,
	"version": version,
	"vet":     vet.Main,
}

func main() {
	gotest.Wrap()
	if vet.IsVetTool(os.Args[1:]) {
		vet.VetTool() // It exits.
	}
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	if len(args) == 0 {
		fmt.Fprint(os.Stderr, usage)
		return 2
	}
	if command := commands[args[0]]; command != nil {
		gotest.UseDefaultFormats()
		return command(args[1:])
	}
	if args[0] == "help" || isHelpFlag(args[0]) {
		return help(args[1:])
	}
	fmt.Fprintf(os.Stderr, "parasuite: unknown command %q\n\n%s", args[0], usage)
	return 2
}

func help(topics []string) int {
	if len(topics) > 0 {
		return run([]string{topics[0], "-h"})
	}
	fmt.Print(usage)
	return 0
}

// version prints the version of the module that the go command built this program from.
func version(args []string) int {
	if len(args) > 0 {
		fmt.Fprintln(os.Stderr, "usage: parasuite version")
		if isHelpFlag(args[0]) {
			return 0
		}
		return 2
	}
	module := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		module = info.Main.Version
	}
	fmt.Println("parasuite", module)
	return 0
}

func isHelpFlag(arg string) bool { return arg == "-h" || arg == "-help" || arg == "--help" }
