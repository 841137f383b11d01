package edit

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// AddImports returns the edits that add imports to file, after those that it
// has. Each of specs is written as in a list of imports: a quoted path, perhaps
// with a name and a comment.
func AddImports(fset *token.FileSet, file *ast.File, specs ...string) []analysis.TextEdit {
	if len(file.Imports) > 0 {
		return AddImportsAfter(fset, file, file.Imports[len(file.Imports)-1], specs...)
	}
	text := specs[0]
	if len(specs) > 1 {
		text = "(\n" + strings.Join(specs, "\n") + "\n)"
	}
	return []analysis.TextEdit{Insert(LineEnd(fset, file, file.Name.End()), "\n\nimport "+text)}
}

// AddImportsAfter is like [AddImports], but puts specs after the given import.
// They get a group of their own if that one is from the standard library.
func AddImportsAfter(fset *token.FileSet, file *ast.File, after *ast.ImportSpec, specs ...string) []analysis.TextEdit {
	end, text := LineEnd(fset, file, after.End()), "\n"+strings.Join(specs, "\n")
	if !strings.Contains(after.Path.Value, ".") {
		text = "\n" + text
	}
	if !DeclOf(file, after.Pos()).(*ast.GenDecl).Lparen.IsValid() {
		return []analysis.TextEdit{Insert(after.Pos(), "(\n"), Insert(end, text+"\n)")}
	}
	if lines, next := fset.File(end), nextNode(file, end); line(lines, next) == line(lines, end) {
		end, text = next, text+"\n" // The list goes on, or closes, on this line.
	}
	return []analysis.TextEdit{Insert(end, text)}
}

// DeclOf returns the top-level declaration of file that holds pos.
func DeclOf(file *ast.File, pos token.Pos) ast.Decl {
	i, _ := slices.BinarySearchFunc(file.Decls, pos, func(d ast.Decl, pos token.Pos) int { return int(d.End() - 1 - pos) })
	return file.Decls[i]
}
