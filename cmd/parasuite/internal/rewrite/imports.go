package rewrite

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/edit"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

func (f *File) importOf(path string) *ast.ImportSpec {
	for _, spec := range f.Syntax.Imports {
		if quoted, _ := strconv.Unquote(spec.Path.Value); quoted == path && importName(spec, "") != "_" {
			return spec
		}
	}
	return nil
}

func importName(spec *ast.ImportSpec, declared string) string {
	if spec.Name == nil {
		return declared
	}
	return spec.Name.Name
}

// finish gives the library its name in the edits, and adapts the imports.
func (f *File) finish() {
	if len(f.marked) > 0 {
		qualifier := []byte(strings.TrimPrefix(f.importLibrary()+".", ".."))
		for i, e := range f.pending {
			f.pending[i].NewText = bytes.ReplaceAll(e.NewText, []byte(libraryMark), qualifier)
		}
	} else if f.losesTestify() {
		f.dropTestify("") // The file has only dropped a literal's element.
	}
	f.edits.Add(f.pending...)
}

// importLibrary imports the library, once, and returns its name.
func (f *File) importLibrary() string {
	name, have, old := f.libraryName(), f.importOf(string(model.Parasuite)), f.importOf(string(model.Testify))
	added := ""
	if have == nil {
		added = specText(name, model.Parasuite)
	} else if importName(have, "suite") != name {
		f.renameImport(have, specText(name, model.Parasuite), name, f.usesOf(have))
	}
	if f.losesTestify() {
		f.dropTestify(added)
		return name
	}
	if old != nil && name != "." && importName(old, "suite") == name {
		f.renameTestify(old)
	}
	if added != "" {
		f.addImport(old, added)
	}
	return name
}

func specText(name string, lib model.Library) string {
	return strings.TrimPrefix(name+" "+strconv.Quote(string(lib)), "suite ")
}

func (f *File) renameImport(spec *ast.ImportSpec, text, name string, uses []*ast.Ident) {
	f.replace(spec.Pos(), spec.End(), text)
	for _, id := range uses {
		f.replace(id.Pos(), id.End(), name)
	}
}

// renameTestify makes room for the library, where the file keeps only testify's interfaces.
func (f *File) renameTestify(spec *ast.ImportSpec) {
	var uses []*ast.Ident
	for _, ref := range f.remaining() {
		uses = append(uses, ref.expr.(*ast.SelectorExpr).X.(*ast.Ident))
	}
	name := f.testifyName()
	f.renameImport(spec, specText(name, model.Testify), name, uses)
}

// losesTestify reports whether the file's last use of testify's package goes.
func (f *File) losesTestify() bool { return len(f.claimed) > 0 && len(f.remaining()) == 0 }

// dropTestify replaces testify's import with spec, or else removes it.
func (f *File) dropTestify(spec string) {
	old := f.importOf(string(model.Testify))
	switch decl := f.declOf(old.Pos()).(*ast.GenDecl); {
	case spec != "":
		f.replace(old.Pos(), old.End(), spec)
	case decl.Lparen.IsValid():
		f.removeLine(old.Pos(), old.End())
	default:
		f.removeLine(decl.Pos(), decl.End())
	}
	if f.keepTestify {
		f.importForTools(cmp.Or(f.importOf(string(model.Parasuite)), old))
	}
}

// addImport adds spec after the given import or, if that is nil, after all.
func (f *File) addImport(after *ast.ImportSpec, spec string) {
	if after == nil {
		f.pending = append(f.pending, edit.AddImports(f.fset, f.Syntax, spec)...)
	} else {
		f.pending = append(f.pending, edit.AddImportsAfter(f.fset, f.Syntax, after, spec)...)
	}
}

// removeLine removes a part of a list, with what separates it from the next.
func (f *File) removeLine(pos, end token.Pos) {
	rest := f.between(end, f.Syntax.FileEnd)
	after := strings.TrimPrefix(strings.TrimLeft(rest, " \t;,\r"), "\n")
	f.replace(pos, end+token.Pos(len(rest)-len(after)), "")
}
