package rewrite

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// LeaveLinked looks for a file that is linked into two packages which need
// different edits to it. It leaves the families that edit such a file, and
// reports whether there were any.
func LeaveLinked(ws *load.Workspace, files map[string]*File) (found bool) {
	links := ws.Links()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for _, other := range links(name) {
			if other == name {
				continue
			}
			if files[other] == nil || !bytes.Equal(files[other].Edited(), files[name].Edited()) {
				found = files[name].leaveEditors(other) || found
			}
		}
	}
	return found
}

func (f *File) leaveEditors(link string) (found bool) {
	if rel, err := filepath.Rel(filepath.Dir(f.Name), link); err == nil {
		link = rel
	}
	for _, family := range f.editors {
		if family.Left == nil {
			family.Left, found = &plan.Reason{Pos: f.Syntax.Package, Text: fmt.Sprintf(
				"a link makes this file %s too, where it would need other edits or none; give each package a copy", link)}, true
		}
	}
	return found
}
