package vet

import (
	"cmp"
	"fmt"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/parasuite/parasuite/cmd/parasuite/checks"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
)

// A report is what the checks found in a workspace.
type report struct {
	*load.Workspace
	graph    *checker.Graph
	findings []analysis.Diagnostic // by file name and position
}

func analyze(w *load.Workspace) (*report, error) {
	graph, err := checker.Analyze(checks.All(), matched(w), nil)
	if err != nil {
		return nil, err
	}
	r := &report{Workspace: w, graph: graph}
	for _, action := range graph.Roots {
		if action.Err != nil {
			return nil, action.Err
		}
		r.findings = append(r.findings, action.Diagnostics...)
	}
	slices.SortStableFunc(r.findings, func(a, b analysis.Diagnostic) int {
		return cmp.Or(cmp.Compare(w.File(a.Pos).Name, w.File(b.Pos).Name), cmp.Compare(a.Pos, b.Pos))
	})
	return r, nil
}

// matched returns the packages of w that the user named and that can have suites.
func matched(w *load.Workspace) (pkgs []*packages.Package) {
	for _, p := range w.Program.Packages {
		if len(p.Files) > 0 && w.File(p.Files[0].FileStart).Matched {
			pkgs = append(pkgs, &packages.Package{
				ID: p.Types.Path(), PkgPath: p.Types.Path(), Name: p.Types.Name(),
				Fset: w.Fset, Syntax: p.Files, Types: p.Types, TypesInfo: p.Info,
				TypesSizes: new(types.StdSizes), // Package checker wants one, but no check asks for a size.
			})
		}
	}
	return pkgs
}

func (r *report) print(w io.Writer) {
	for _, d := range r.findings {
		pos := r.Fset.Position(d.Pos)
		pos.Filename = relative(pos.Filename)
		_, _ = fmt.Fprintf(w, "%s: %s\n", pos, d.Message)
	}
}

// relative shortens the name of a file below the working directory, as the go command does.
func relative(name string) string {
	dir, _ := os.Getwd()
	if rel, err := filepath.Rel(dir, name); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return name
}
