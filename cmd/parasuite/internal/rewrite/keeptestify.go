package rewrite

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// keepTestify sees to it that each package goes on importing testify's suite,
// without which VS Code and testifylint do not look for suites. Tests count
// apart from the other files: the first looks only at them, and the second may
// be told not to.
func (r *rewriter) keepTestify() {
	for _, pkg := range r.Packages {
		for _, tests := range []bool{false, true} {
			var files []*File
			for _, syntax := range pkg.Files {
				if f := r.at(syntax); strings.HasSuffix(f.Name, "_test.go") == tests && f.importsTestify() {
					files = append(files, f)
				}
			}
			keepInOne(files)
		}
	}
}

// keepInOne keeps the import in one of files, if all would lose it.
func keepInOne(files []*File) {
	if slices.ContainsFunc(files, func(f *File) bool { return !f.losesTestify() }) {
		return
	}
	if files = slices.DeleteFunc(files, func(f *File) bool { return len(f.marked) == 0 }); len(files) > 0 {
		files[max(0, slices.IndexFunc(files, func(f *File) bool { return f.basic != "" }))].keepTestify = true
	}
}

func (f *File) importsTestify() bool {
	return slices.ContainsFunc(f.Syntax.Imports, func(spec *ast.ImportSpec) bool {
		return spec.Path.Value == strconv.Quote(string(model.Testify))
	})
}

// importForTools imports testify's package after the given import. It also adds
// a use, since testifylint reports a blank import.
func (f *File) importForTools(after *ast.ImportSpec) {
	name := f.testifyName()
	tools, use := "editors", "var _ "+name+".TestingSuite // keeps the import"
	if f.basic != "" {
		tools, use = "editors and testifylint", "var _ "+name+".TestingSuite = (*"+f.basic+")(nil)"
	}
	f.addImport(after, specText(name, model.Testify)+" // "+tools+" find suites by this import")
	last := f.Syntax.Imports[len(f.Syntax.Imports)-1]
	f.insert(f.lineEnd(f.declOf(last.Pos()).End()), "\n\n"+use+"\n")
}
