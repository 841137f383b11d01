package checks

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// ignoredChecks returns the names in the comments "//parasuite:ignore check reason"
// that apply to the line of pos: one at its end, or in the comment just above it.
func (p *pass) ignoredChecks(pos token.Pos) (names []string) {
	file := p.fileAt(pos)
	if _, known := p.ignored[file]; !known {
		p.ignored[file] = p.ignoreComments(file)
	}
	return p.ignored[file][p.line(pos)]
}

func (p *pass) fileAt(pos token.Pos) *ast.File {
	return p.Files[slices.IndexFunc(p.Files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd })]
}

// ignoreComments returns the names of the checks that file silences, by line.
func (p *pass) ignoreComments(file *ast.File) map[int][]string {
	names := map[int][]string{}
	for _, group := range file.Comments {
		for _, c := range group.List {
			if d, ok := ast.ParseDirective(c.Slash, c.Text); ok && d.Tool == "parasuite" && d.Name == "ignore" {
				line := p.line(c.Slash)
				if !p.hasCodeOn(line, file) {
					line = p.line(group.End()) + 1
				}
				names[line] = append(names[line], checkNames(d.Args)...)
			}
		}
	}
	return names
}

// checkNames splits the first word of args at its commas. It has at least one element.
func checkNames(args string) []string {
	word := ""
	if words := strings.Fields(args); len(words) > 0 {
		word = strings.TrimSuffix(words[0], ":")
	}
	return strings.Split(word, ",")
}

// hasCodeOn reports whether a node of file, other than a comment, starts or ends on a line.
func (p *pass) hasCodeOn(line int, file *ast.File) (found bool) {
	ast.Inspect(file, func(node ast.Node) bool {
		if _, isComment := node.(*ast.CommentGroup); isComment || node == nil {
			return false
		}
		first, last := p.line(node.Pos()), p.line(node.End())
		found = found || first == line || last == line
		return !found && first < line && line < last
	})
	return found
}
