package load

import (
	"go/token"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// InMemory returns the workspace of one file that the caller has type-checked,
// for tests. It belongs to no module, and cannot be checked again.
func InMemory(fset *token.FileSet, library *types.Package, pkg *model.Package, content []byte) *Workspace {
	syntax := pkg.Files[0]
	file := fset.File(syntax.FileStart)
	return &Workspace{
		Fset: fset, Program: model.New(pkg), Library: library,
		files: map[*token.File]*File{file: {Name: file.Name(), Content: content, Syntax: syntax, Pkg: pkg, Matched: true}},
	}
}
