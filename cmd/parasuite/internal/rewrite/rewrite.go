// Package rewrite turns plans into edits of source text. It edits text rather
// than syntax trees, so that comments and layout stay as they are.
package rewrite

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

type rewriter struct {
	*model.Program
	ws      *load.Workspace
	facts   *facts.Facts
	files   map[*load.File]*File
	current *plan.Family // the one being rewritten
}

// Files returns the files that the families' plans change, by name.
func Files(ws *load.Workspace, families []*plan.Family) map[string]*File {
	r := &rewriter{Program: ws.Program, ws: ws, facts: facts.New(ws.Program), files: map[*load.File]*File{}}
	for _, f := range families {
		if f.Left == nil {
			r.family(f)
		}
	}
	r.keepTestify()
	changed := map[string]*File{}
	for _, file := range r.files {
		if file.finish(); file.edits.Len() > 0 {
			changed[file.Name] = file
		}
	}
	return changed
}

func (r *rewriter) family(f *plan.Family) {
	r.current = f
	defer func() { r.current = nil }()
	if f.Moves() {
		r.switchLibrary(f)
	}
	for _, sub := range f.Subtests {
		r.subtest(sub, f.Basic())
	}
	for _, slot := range f.Threaded {
		r.thread(slot)
	}
	r.options(f)
	for _, s := range f.Suites {
		r.embedByPointer(f, s)
		for _, d := range s.AllDefers() {
			r.deferToCleanup(d)
		}
		r.parallel(s)
	}
}

// at returns the file that holds node.
func (r *rewriter) at(node interface{ Pos() token.Pos }) *File {
	source := r.ws.File(node.Pos())
	if r.files[source] == nil {
		r.files[source] = &File{File: source, fset: r.ws.Fset, facts: r.facts, claimed: map[*ast.Ident]bool{}}
	}
	file := r.files[source]
	if r.current != nil && !slices.Contains(file.editors, r.current) {
		file.editors = append(file.editors, r.current)
	}
	return file
}
