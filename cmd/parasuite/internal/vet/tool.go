package vet

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/parasuite/parasuite/cmd/parasuite/checks"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
)

// IsVetTool reports whether args, the arguments of the program, come from
// "go vet -vettool". That gives no subcommand: it asks for the tool's version
// or its flags, or passes any flags and then a file that describes a package.
func IsVetTool(args []string) bool {
	if len(args) == 0 {
		return false
	}
	if len(args) > 1 && !strings.HasPrefix(args[0], "-") {
		return false
	}
	last := args[len(args)-1]
	return last == "-V=full" || last == "-flags" || strings.HasSuffix(last, ".cfg")
}

// VetTool answers the go command, and exits.
func VetTool() { //nolint:revive // It is named after the flag.
	// The go command asks for the version once, and only then shows an error. Later
	// it would print a bare "exit status 1" for each package of the standard library.
	if os.Args[1] == "-V=full" {
		if err := load.CheckToolchain(); err != nil {
			fmt.Fprintln(os.Stderr, "parasuite vet:", err)
			os.Exit(statusFailed)
		}
	}
	unitchecker.Main(checks.All()...)
}
