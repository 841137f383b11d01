package checks_test

import (
	"os/exec"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/parasuite/parasuite/cmd/parasuite/checks"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit"
)

// TestChecks runs each check on the package of its name in testdata. It does so
// in one go, because each run of analysistest type-checks the standard library.
func TestChecks(t *testing.T) {
	testkit.DependOnLibrary(t)
	// Package analysistest downloads nothing itself.
	if out, err := exec.Command("go", "-C", "testdata", "mod", "download").CombinedOutput(); err != nil {
		t.Fatalf("go mod download: %v\n%s", err, out)
	}
	byName, patterns := map[string]*analysis.Analyzer{}, []string(nil)
	for _, check := range checks.All() {
		byName[check.Name], patterns = check, append(patterns, "./"+check.Name)
	}
	analysistest.RunWithSuggestedFixes(t, analysistest.TestData(), &analysis.Analyzer{
		Name:     "byname",
		Doc:      "run the check that the package is named after",
		Requires: checks.All()[0].Requires,
		Run: func(pass *analysis.Pass) (any, error) {
			if check := byName[pass.Pkg.Name()]; check != nil {
				return check.Run(pass)
			}
			return nil, nil
		},
	}, patterns...)
}
