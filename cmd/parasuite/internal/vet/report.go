package vet

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"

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
	graph, err := checker.Analyze(checks.All(), w.Graph(), nil)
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
