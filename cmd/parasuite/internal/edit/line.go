package edit

import (
	"go/ast"
	"go/token"
	"slices"
	"sort"
	"strings"
)

// LineEnd returns the end of the comments that follow pos on its line, or pos
// if there are none. It takes pos to be the end of a declaration, a field or
// an import.
func LineEnd(fset *token.FileSet, file *ast.File, pos token.Pos) token.Pos {
	lines, limit := fset.File(file.FileStart), nextNode(file, pos)
	first := sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].Pos() >= pos })
	for _, group := range file.Comments[first:] {
		for _, c := range group.List {
			if c.Pos() > limit || line(lines, c.Pos()) != line(lines, pos) {
				return pos
			}
			pos = commentEnd(lines, c)
		}
	}
	return pos
}

// nextNode returns the first position from pos on at which a node begins, or
// at which one that holds pos closes.
func nextNode(file *ast.File, pos token.Pos) token.Pos {
	next := file.FileEnd
	ast.Inspect(file, func(node ast.Node) bool {
		switch node.(type) {
		case nil, *ast.CommentGroup:
			return false
		}
		if edges := slices.DeleteFunc([]token.Pos{node.Pos(), node.End() - 1}, func(p token.Pos) bool { return p < pos }); len(edges) > 0 {
			next = min(next, edges[0])
		}
		return node.Pos() < pos && pos < node.End()
	})
	return next
}

// commentEnd returns where c ends. Its End method falls short in a file with
// CRLF, since the parser drops carriage returns from a comment's text.
func commentEnd(lines *token.File, c *ast.Comment) token.Pos {
	last := strings.LastIndexByte(c.Text, '\n')
	if last < 0 {
		return c.End()
	}
	return lines.LineStart(line(lines, c.Pos())+strings.Count(c.Text, "\n")) + token.Pos(len(c.Text)-last-1)
}

// line returns the line of pos, whatever a //line directive says.
func line(lines *token.File, pos token.Pos) int { return lines.PositionFor(pos, false).Line }
