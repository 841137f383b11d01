package vet

import (
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/parasuite/parasuite/cmd/parasuite/checks"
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
func VetTool() { unitchecker.Main(checks.All()...) } //nolint:revive // It is named after the flag.
