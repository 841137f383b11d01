package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// qualifier returns what goes before one of the library's names at pos, and
// sees to it that the library is imported.
func (f *File) qualifier(pos token.Pos) string {
	if spec := f.importOf(string(model.Parasuite)); spec != nil {
		if prefix, ok := f.importedAt(spec, pos); ok {
			return prefix
		}
	} else if len(f.library) == 0 {
		f.library = []string{f.preferredName()}
	}
	if !slices.ContainsFunc(f.library, f.freeAt(pos)) {
		f.library = append(f.library, numbered("parasuite", f.freeAt(pos)))
	}
	return f.library[slices.IndexFunc(f.library, f.freeAt(pos))] + "."
}

// importedAt returns the qualifier that spec provides, if nothing hides it at pos.
func (f *File) importedAt(spec *ast.ImportSpec, pos token.Pos) (string, bool) {
	if f.dropAlias(spec) {
		return "suite.", f.freeAt(pos)("suite")
	}
	name := importName(spec, "suite")
	if name == "." {
		return "", true
	}
	_, visible := f.lookup(name, pos).(*types.PkgName)
	return name + ".", visible
}

// dropAlias gives the library its own name back, and reports whether it has.
// An earlier run needed the alias while testify's package had that name.
func (f *File) dropAlias(spec *ast.ImportSpec) bool {
	if importName(spec, "") != "parasuite" || len(f.claimed) == 0 || f.usesTestify() {
		return false
	}
	var uses []*ast.Ident
	for node := range ast.Preorder(f.Syntax) {
		if id, ok := node.(*ast.Ident); ok && f.Pkg.Info.Uses[id] == f.Pkg.Info.Defs[spec.Name] {
			uses = append(uses, id)
		}
	}
	if slices.ContainsFunc(uses, func(id *ast.Ident) bool { return !f.freeAt(id.Pos())("suite") }) {
		return false
	}
	f.replace(spec.Pos(), spec.Path.Pos(), "")
	for _, id := range uses {
		f.replace(id.Pos(), id.End(), "suite")
	}
	return true
}

// preferredName returns a name for the library that is free wherever it takes
// testify's place. Editors find a suite only if that name is suite.
func (f *File) preferredName() string {
	free := func(name string) bool {
		for id := range f.claimed {
			if !f.freeAt(id.Pos())(name) {
				return false
			}
		}
		return f.freeAt(f.Syntax.Name.End())(name)
	}
	if free("suite") {
		return "suite"
	}
	return numbered("parasuite", free)
}

func (f *File) freeAt(pos token.Pos) func(name string) bool {
	return func(name string) bool {
		obj := f.lookup(name, pos)
		pkg, ok := obj.(*types.PkgName)
		return obj == nil || ok && pkg.Imported().Path() == string(model.Testify) && !f.usesTestify()
	}
}

// usesTestify reports whether anything from testify's package will remain.
func (f *File) usesTestify() bool {
	if f.remaining == nil {
		f.remaining = new(slices.ContainsFunc(f.testifyNames(f.Syntax), func(ref reference) bool { return !f.claimed[ref.name] }))
	}
	return *f.remaining
}
