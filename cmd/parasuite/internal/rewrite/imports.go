package rewrite

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/edit"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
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

// keepEditorImports keeps testify's package imported, once, by the tests of
// each package: VS Code offers to run a suite's methods only if it is.
func (r *rewriter) keepEditorImports(families []*plan.Family) {
	for _, f := range families {
		for _, s := range f.Suites {
			for _, entry := range s.Entries {
				if f.Moves() && isTestFile(r.at(entry.Call)) && !slices.ContainsFunc(entry.Pkg.Files, r.showsTestify) {
					r.at(entry.Call).keepTestify = true
				}
			}
		}
	}
}

func (r *rewriter) showsTestify(syntax *ast.File) bool {
	f := r.at(syntax)
	blank := slices.ContainsFunc(syntax.Imports, func(spec *ast.ImportSpec) bool {
		return importName(spec, "") == "_" && spec.Path.Value == strconv.Quote(string(model.Testify))
	})
	return isTestFile(f) && (f.keepTestify || blank || f.usesTestify())
}

func isTestFile(f *File) bool { return strings.HasSuffix(f.Name, "_test.go") }

func (f *File) editImports() {
	switch old, specs := f.importOf(string(model.Testify)), f.newImports(); {
	case old != nil && len(f.claimed) > 0 && !f.usesTestify():
		f.replaceImport(old, specs)
	case len(specs) == 0:
	case old != nil:
		f.addImports(old, specs)
	default:
		f.edits.Add(edit.AddImports(f.fset, f.Syntax, specs...)...)
	}
}

func (f *File) newImports() (specs []string) {
	for _, name := range f.library {
		specs = append(specs, strings.TrimPrefix(name+" "+strconv.Quote(string(model.Parasuite)), "suite "))
	}
	if f.keepTestify {
		specs = append(specs, "_ "+strconv.Quote(string(model.Testify)))
	}
	return specs
}

func (f *File) replaceImport(old *ast.ImportSpec, specs []string) {
	if len(specs) == 0 {
		if decl := f.declOf(old.Pos()).(*ast.GenDecl); decl.Lparen.IsValid() {
			f.removeLine(old.Pos(), old.End())
		} else {
			f.removeLine(decl.Pos(), decl.End())
		}
		return
	}
	f.replace(old.Pos(), old.End(), specs[0])
	if len(specs) > 1 {
		f.addImports(old, specs[1:])
	}
}

func (f *File) addImports(after *ast.ImportSpec, specs []string) {
	f.edits.Add(edit.AddImportsAfter(f.fset, f.Syntax, after, specs...)...)
}

// removeLine removes a part of a list, with what separates it from the next.
func (f *File) removeLine(pos, end token.Pos) {
	rest := f.between(end, f.Syntax.FileEnd)
	after := strings.TrimPrefix(strings.TrimLeft(rest, " \t;\r"), "\n")
	f.replace(pos, end+token.Pos(len(rest)-len(after)), "")
}
