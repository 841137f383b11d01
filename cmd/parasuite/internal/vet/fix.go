package vet

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/edit"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/textfile"
)

// fix applies the fixes, if the result compiles, and names the files that changed.
func (r *report) fix() ([]string, error) {
	contents := map[string][]byte{}
	for file, edits := range r.edits() {
		var err error
		edits.SortInsertions()
		if contents[file.Name], err = textfile.Format(file.Content, edits.Apply(file.Syntax.FileStart, file.Content)); err != nil {
			return nil, fmt.Errorf("the fixes would break %s, so no file was changed: %w", relative(file.Name), err)
		}
	}
	if problems := r.Check(contents); len(problems) > 0 {
		return nil, fmt.Errorf("the fixes would not compile, so no file was changed: %w", problems[0])
	}
	return slices.Sorted(maps.Keys(contents)), r.Write(contents)
}

// edits returns those of each fix that does not clash with an earlier one.
// Generated files get none.
func (r *report) edits() map[*load.File]*edit.Set {
	edits := map[*load.File]*edit.Set{}
	for _, d := range r.findings {
		file := r.File(d.Pos)
		if len(d.SuggestedFixes) == 0 || ast.IsGenerated(file.Syntax) {
			continue
		}
		edits[file] = cmp.Or(edits[file], new(edit.Set))
		if fix := d.SuggestedFixes[0].TextEdits; !edits[file].Clash(fix...) {
			edits[file].Add(fix...)
		}
	}
	return edits
}
