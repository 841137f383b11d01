package vet

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/textfile"
)

// fix applies the fixes, if the result compiles, and names the files that changed.
func (r *report) fix() ([]string, error) {
	contents := map[string][]byte{}
	for file, edits := range r.edits() {
		var err error
		if contents[file.Name], err = textfile.Format(file.Content, apply(file, edits)); err != nil {
			return nil, fmt.Errorf("the fixes would break %s, so no file was changed: %w", relative(file.Name), err)
		}
	}
	if problems := r.Check(contents); len(problems) > 0 {
		return nil, fmt.Errorf("the fixes would not compile, so no file was changed: %w", problems[0])
	}
	return slices.Sorted(maps.Keys(contents)), textfile.WriteAll(contents)
}

// edits returns those of each fix that does not clash with an earlier one.
// Generated files get none.
func (r *report) edits() map[*load.File][]analysis.TextEdit {
	edits := map[*load.File][]analysis.TextEdit{}
	for _, d := range r.findings {
		if file := r.File(d.Pos); len(d.SuggestedFixes) > 0 && !ast.IsGenerated(file.Syntax) {
			edits[file] = merge(edits[file], d.SuggestedFixes[0].TextEdits)
		}
	}
	return edits
}

// merge adds all of fix to edits, or none of it. Fixes may have edits in
// common, such as a new import.
func merge(edits, fix []analysis.TextEdit) []analysis.TextEdit {
	merged := edits
	for _, e := range fix {
		switch {
		case slices.ContainsFunc(edits, func(old analysis.TextEdit) bool { return isSame(old, e) }):
		case slices.ContainsFunc(edits, func(old analysis.TextEdit) bool { return old.Pos < e.End && e.Pos < old.End }):
			return edits
		default:
			merged = append(merged, e)
		}
	}
	return merged
}

func isSame(a, b analysis.TextEdit) bool {
	return a.Pos == b.Pos && a.End == b.End && bytes.Equal(a.NewText, b.NewText)
}

func apply(file *load.File, edits []analysis.TextEdit) (out []byte) {
	slices.SortFunc(edits, func(a, b analysis.TextEdit) int {
		return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End), bytes.Compare(a.NewText, b.NewText))
	})
	done, start := 0, file.Syntax.FileStart
	for _, e := range edits {
		out = append(append(out, file.Content[done:e.Pos-start]...), e.NewText...)
		done = int(e.End - start)
	}
	return append(out, file.Content[done:]...)
}
