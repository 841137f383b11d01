package rewrite

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
)

// A File is a source file and the edits to it.
type File struct {
	*load.File
	edits []edit

	claimed     map[*ast.Ident]bool // names from testify's package that become the library's
	library     []string            // the names under which the library must be imported
	keepTestify bool                // testify's package is imported for editors' sake
	remaining   *bool               // caches usesTestify

	converted []*ast.DeferStmt // those that are cleanups already
	saved     []string         // the variables declared for their operands
}

// An edit replaces the text from pos to end. Edits do not overlap.
type edit struct {
	pos, end token.Pos
	text     string
}

// replace makes an edit, unless another suite's plan has made the same one.
func (f *File) replace(pos, end token.Pos, text string) {
	e := edit{pos, end, text}
	if !slices.Contains(f.edits, e) {
		f.edits = append(f.edits, e)
	}
}

func (f *File) insert(pos token.Pos, text string) { f.replace(pos, pos, text) }

func (f *File) sortedEdits() []edit {
	slices.SortStableFunc(f.edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.pos, b.pos), cmp.Compare(a.end, b.end)) })
	return f.edits
}

// Edited returns the new text of the file, which is not yet formatted.
func (f *File) Edited() []byte {
	var out []byte
	done := f.Syntax.FileStart
	for _, e := range f.sortedEdits() {
		out = append(out, f.between(done, max(done, e.pos))+e.text...)
		done = max(done, e.end)
	}
	return append(out, f.between(done, f.Syntax.FileEnd)...)
}

// Origin returns the position that an offset in the edited text comes from.
func (f *File) Origin(offset int) token.Pos {
	pos := f.Syntax.FileStart + token.Pos(offset)
	for _, e := range f.sortedEdits() {
		if pos < e.pos+token.Pos(len(e.text)) {
			return min(pos, e.pos)
		}
		pos += e.end - e.pos - token.Pos(len(e.text))
	}
	return pos
}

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
func (f *File) declOf(pos token.Pos) ast.Decl {
	return f.Syntax.Decls[slices.IndexFunc(f.Syntax.Decls, func(d ast.Decl) bool { return pos < d.End() })]
}

// lineEnd returns the end of the line on which pos is, past any comment.
func (f *File) lineEnd(pos token.Pos) token.Pos {
	for _, group := range f.Syntax.Comments {
		if c := group.List[0]; c.Pos() >= pos && isBlank(f.between(pos, c.Pos())) {
			return c.End()
		}
	}
	return pos
}

func isBlank(s string) bool {
	return !slices.ContainsFunc([]byte(s), func(b byte) bool { return b != ' ' && b != '\t' })
}
