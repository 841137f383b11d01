package rewrite

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/edit"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// A File is a source file and the edits to it.
type File struct {
	*load.File
	fset    *token.FileSet
	facts   *facts.Facts
	pending []analysis.TextEdit // their text may hold libraryMark
	edits   edit.Set            // the same, once the library has its name

	editors []*plan.Family // whose plans make the edits

	claimed     map[*ast.Ident]bool // names from testify's package that become the library's
	marked      []token.Pos         // where the edits name the library
	keepTestify bool                // testify's package stays imported for editors and linters
	basic       string              // a suite that the file declares on Basic, if there is one

	converted []*ast.DeferStmt // those that are cleanups already
	saved     []string         // the variables declared for their operands
}

// replace makes an edit, unless another suite's plan has made the same one.
func (f *File) replace(pos, end token.Pos, text string) {
	f.pending = append(f.pending, edit.Replace(pos, end, text))
}

func (f *File) insert(pos token.Pos, text string) { f.replace(pos, pos, text) }

// Edited returns the new text of the file, which is not yet formatted.
func (f *File) Edited() []byte { return f.edits.Apply(f.Syntax.FileStart, f.Content) }

// Origin returns the position that an offset in the edited text comes from.
func (f *File) Origin(offset int) token.Pos { return f.edits.Origin(f.Syntax.FileStart, offset) }

func (f *File) between(pos, end token.Pos) string {
	return string(f.Content[pos-f.Syntax.FileStart : end-f.Syntax.FileStart])
}

func (f *File) text(node ast.Node) string { return f.between(node.Pos(), node.End()) }

// lookup returns what name means at pos, or nil.
func (f *File) lookup(name string, pos token.Pos) types.Object {
	scope := f.Pkg.Types.Scope()
	_, obj := cmp.Or(scope.Innermost(pos), scope).LookupParent(name, pos)
	return obj
}

// typeName spells t with the names under which the file imports packages.
func (f *File) typeName(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		spec := f.importOf(pkg.Path())
		if spec == nil || spec.Name != nil && spec.Name.Name == "." {
			return ""
		}
		return importName(spec, pkg.Name())
	})
}

// numbered returns the first of base, base2, base3 and so on that is free.
func numbered(base string, free func(string) bool) string {
	name := base
	for n := 2; !free(name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

// declOf returns the top-level declaration that holds pos.
func (f *File) declOf(pos token.Pos) ast.Decl { return edit.DeclOf(f.Syntax, pos) }

// lineEnd returns the end of the semicolon and the comments that follow pos on its line.
func (f *File) lineEnd(pos token.Pos) token.Pos {
	rest := f.Content[pos-f.Syntax.FileStart:]
	if after, ok := bytes.CutPrefix(bytes.TrimLeft(rest, " \t"), []byte(";")); ok {
		pos += token.Pos(len(rest) - len(after))
	}
	return edit.LineEnd(f.fset, f.Syntax, pos)
}
