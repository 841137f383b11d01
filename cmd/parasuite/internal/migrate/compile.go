package migrate

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/rewrite"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/textfile"
)

// A change is the content of a file before and after.
type change struct{ before, after []byte }

// compilingChanges returns changes that compile, by file name. It leaves each
// family whose rewrite does not, and tries again without it.
func compilingChanges(ws *load.Workspace, families []*plan.Family) (map[string]change, error) {
	for {
		files, contents := rewrite.Files(ws, families), map[string][]byte{}
		if rewrite.LeaveLinked(ws, files) {
			plan.Settle(families)
			continue
		}
		for name, file := range files {
			contents[name] = file.Edited()
		}
		problems := ws.Check(contents)
		if len(problems) == 0 {
			return formatted(files)
		}
		if !leaveCulprits(ws, families, files, problems) {
			return nil, fmt.Errorf("the rewritten packages would not compile, so no file was changed: %w", problems[0])
		}
		plan.Settle(families)
	}
}

func formatted(files map[string]*rewrite.File) (map[string]change, error) {
	changes := map[string]change{}
	for name, file := range files {
		after, err := textfile.Format(file.Content, file.Edited())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		changes[name] = change{file.Content, after}
	}
	return changes, nil
}

func explain(problem load.Problem) string {
	if problem.IsSyntax {
		return "migrate cannot edit this line as it is laid out; run gofmt on the file"
	}
	return "this relies on testify's own Suite or on the type of one of its methods, and would not compile with the library's; " +
		"use the suite's own type here, or pass s.T()"
}

// leaveCulprits leaves the families that are mentioned nearest to problems,
// and reports whether there were any. Those in the same declaration go first,
// since one error often brings others.
func leaveCulprits(ws *load.Workspace, families []*plan.Family, files map[string]*rewrite.File, problems []load.Problem) (found bool) {
	for _, near := range []func(model.Mention, token.Pos) bool{sameDecl, sameFile, samePackage} {
		for _, problem := range problems {
			pos := ws.Pos(problem.Position)
			if file := files[problem.Position.Filename]; file != nil {
				pos = file.Origin(problem.Position.Offset)
			}
			for _, f := range families {
				if f.Left == nil && isMentioned(ws, f, func(m model.Mention) bool { return near(m, pos) }) {
					f.Left = &plan.Reason{Pos: pos, Text: explain(problem)}
					found = true
				}
			}
		}
		if found {
			break
		}
	}
	return found
}

func isMentioned(ws *load.Workspace, f *plan.Family, where func(model.Mention) bool) bool {
	return slices.ContainsFunc(f.Suites, func(s *plan.Suite) bool { return slices.ContainsFunc(ws.Program.Mentions(s.Suite), where) })
}

func sameDecl(m model.Mention, pos token.Pos) bool { return holds(m.Decl(), pos) }

func sameFile(m model.Mention, pos token.Pos) bool { return holds(m.Stack[0], pos) }

func samePackage(m model.Mention, pos token.Pos) bool {
	return slices.ContainsFunc(m.Pkg.Files, func(file *ast.File) bool { return holds(file, pos) })
}

func holds(node ast.Node, pos token.Pos) bool { return node.Pos() <= pos && pos <= node.End() }
