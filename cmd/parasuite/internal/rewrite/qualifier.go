package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// libraryMark stands for the library's qualifier until all the places that need
// it are known. Go source cannot hold a NUL.
const libraryMark = "\x00"

// qualifier returns what goes before one of the library's names at pos, and
// sees to it that the library is imported.
func (f *File) qualifier(pos token.Pos) string {
	f.marked = append(f.marked, pos)
	return libraryMark
}

// libraryName returns one name for the library that nothing hides wherever the
// file uses it. Editors find a suite only if that name is suite.
func (f *File) libraryName() string {
	spec, places := f.importOf(string(model.Parasuite)), slices.Clone(f.marked)
	for _, id := range f.usesOf(spec) {
		places = append(places, id.Pos())
	}
	yielded := []model.Library{model.Parasuite}
	if !f.hasTestifySuites() {
		yielded = append(yielded, model.Testify)
	}
	free := f.freeAt(places, yielded...)
	if spec != nil {
		// An earlier run needed this alias while testify's package had the name.
		if name := importName(spec, "suite"); name == "." || free(name) && (name != "parasuite" || len(f.claimed) == 0) {
			return name
		}
	}
	if free("suite") {
		return "suite"
	}
	return numbered("parasuite", free)
}

// testifyName returns a name for testify's package, when suite is the library's.
func (f *File) testifyName() string {
	var places []token.Pos
	for _, ref := range f.remaining() {
		places = append(places, ref.name.Pos())
	}
	return numbered("testify", f.freeAt(places, model.Testify))
}

// freeAt returns a function that reports whether an import with some name would
// be seen at all of places. The imports of yielded give up their names.
func (f *File) freeAt(places []token.Pos, yielded ...model.Library) func(name string) bool {
	places = append(places, f.Syntax.Name.End())
	return func(name string) bool {
		return !slices.ContainsFunc(places, func(pos token.Pos) bool {
			obj := f.lookup(name, pos)
			pkg, ok := obj.(*types.PkgName)
			return obj != nil && (!ok || !slices.Contains(yielded, model.Library(pkg.Imported().Path())))
		})
	}
}

// usesOf returns the qualifiers that refer to spec, which may be nil.
func (f *File) usesOf(spec *ast.ImportSpec) (uses []*ast.Ident) {
	for node := range ast.Preorder(f.Syntax) {
		if id, ok := node.(*ast.Ident); ok && spec != nil {
			if pkg, ok := f.Pkg.Info.Uses[id].(*types.PkgName); ok && pkg.Pos() == spec.Pos() {
				uses = append(uses, id)
			}
		}
	}
	return uses
}

// remaining returns the names from testify's package that the file keeps.
func (f *File) remaining() []reference {
	return slices.DeleteFunc(f.testifyNames(f.Syntax), func(ref reference) bool { return f.claimed[ref.name] })
}

// hasTestifySuites reports whether the file will still declare or run any.
func (f *File) hasTestifySuites() bool { return len(named(f.remaining(), "Suite", "Run")) > 0 }
