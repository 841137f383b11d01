package checks

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var loopVar = suiteAnalyzer("loopvar", `report loop variables in parallel subtests before Go 1.22

In a file whose language version is below 1.22, all turns of a loop share its
variables, and the loop has ended by the time a parallel subtest resumes.`, checkLoopVar)

func checkLoopVar(p *pass, r *model.Run) {
	for _, t := range r.Tests {
		if lit := t.Callback(); lit != nil && t.Pause != nil && p.sharesLoopVars(lit) {
			at := p.cursor(lit)
			for loop := range at.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
				if function(loop) == function(at) {
					p.checkLoop(t, loop)
				}
			}
		}
	}
}

func (p *pass) sharesLoopVars(node ast.Node) bool {
	v := cmp.Or(p.file(node).GoVersion, p.Pkg.GoVersion())
	return version.IsValid(v) && version.Compare(v, "go1.22") < 0
}

// checkLoop reports the first late use that t makes of each variable of loop.
func (p *pass) checkLoop(t *model.T, loop inspector.Cursor) {
	scope, seen := p.scope(loop.Node().Pos()), map[*types.Var]bool{}
	for id := range model.All[*ast.Ident](t.Callback()) {
		if v := p.variable(id); v != nil && v.Parent() == scope && !seen[v] && p.changesIn(loop, v) && runsAfterPause(t, id) {
			seen[v] = true
			p.report(id, p.copyInLoop(v, loop),
				"before Go 1.22, a parallel subtest sees only the last value of %[1]s: copy it in the loop with %[1]s := %[1]s", v.Name())
		}
	}
}

func (p *pass) changesIn(loop inspector.Cursor, v *types.Var) bool {
	_, isRange := loop.Node().(*ast.RangeStmt)
	return isRange || p.isAssigned(v, loop.Node())
}

// runsAfterPause reports whether t has paused when it comes to node, in its callback.
func runsAfterPause(t *model.T, node ast.Node) bool {
	if hook := t.Pause.Scope.Body(); hook.Kind == model.Hook && hook.Instance == t.Instance {
		return true
	}
	return node.Pos() > t.Pause.Site().End() || slices.ContainsFunc(t.Events, func(e *model.Event) bool {
		return e.Op == model.Enter && e.IsPutOffPast(t.Pause) && isInLiteral(node, e.Node)
	})
}

func isInLiteral(node, call ast.Node) bool {
	lit := model.First[*ast.FuncLit](call)
	return lit != nil && model.Contains(lit, node)
}

func (p *pass) copyInLoop(v *types.Var, loop inspector.Cursor) fix {
	body, _ := loop.LastChild()
	if p.isAssigned(v, body.Node()) || p.declares(body.Node().(*ast.BlockStmt), v.Name()) {
		return nil
	}
	pos := p.startOfBlock(body.Node().(*ast.BlockStmt))
	return newFix("Copy "+v.Name(), analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(v.Name() + " := " + v.Name() + "\n")})
}

// startOfBlock returns where a new first statement goes: below a comment on
// the line of the brace, and above those of the old first statement.
func (p *pass) startOfBlock(block *ast.BlockStmt) token.Pos {
	if line := p.line(block.Lbrace); line < p.line(block.List[0].Pos()) {
		return p.Fset.File(block.Lbrace).LineStart(line + 1)
	}
	return block.List[0].Pos()
}
