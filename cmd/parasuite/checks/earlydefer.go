package checks

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var earlyDefer = suiteAnalyzer("earlydefer", `report deferred calls that run before parallel tests

A parallel test resumes only after the function that started it has returned,
and so after that function's deferred calls.`, checkEarlyDefer)

func checkEarlyDefer(p *pass, r *model.Run) {
	for _, t := range r.Tests {
		if t.Start != nil && t.MayPause() {
			p.checkCallerDefers(r, t)
		}
	}
	hasParallelTests := slices.ContainsFunc(r.Tests, func(t *model.T) bool { return t.IsMethod() && t.MayPause() })
	for _, e := range r.Suite.Entries {
		p.checkEntryDefers(e, hasParallelTests)
	}
}

// checkCallerDefers checks the functions that the parent of t is in when it starts t.
func (p *pass) checkCallerDefers(r *model.Run, t *model.T) {
	var start ast.Node = t.Start
	for scope := t.Caller; scope != nil && scope.Entered.Test == t.Parent; scope = scope.Parent {
		if scope.Func != nil {
			p.reportDefers(p.cursor(scope.Func), start, "the parallel subtests")
		}
		start = scope.Site
	}
}

func (p *pass) checkEntryDefers(e *model.Entry, returnsEarly bool) {
	work := "the suite's parallel tests"
	for fn := range p.entryFuncs(e) {
		if returnsEarly {
			p.reportDefers(fn, e.Call, work)
		}
		// T.Run waits for all that its callback starts, unless that pauses too.
		returnsEarly, work = p.isParallelFunc(fn), "the parallel subtests"
	}
}

// reportDefers checks fn, in which start leads to the parallel work.
func (p *pass) reportDefers(fn inspector.Cursor, start ast.Node, work string) {
	// A cleanup runs after every defer, so none may move while an earlier one stays.
	movable := true
	for c := range fn.Preorder((*ast.DeferStmt)(nil)) {
		if function(c) == fn {
			movable = !p.belongsInDefer(c) && !p.isUnrelated(c, start) && p.reportDefer(c, work, movable)
		}
	}
}

// reportDefer reports the defer statement at c, and returns whether it gave a fix.
func (p *pass) reportDefer(c inspector.Cursor, work string, movable bool) bool {
	var fix fix
	cleanup := p.cleanupAt(c)
	if movable && cleanup != "" {
		fix = p.useCleanup(c, cleanup)
	}
	p.report(c.Node(), fix, "this deferred call runs before %s: use %s", work, cmp.Or(cleanup, "Cleanup"))
	return fix != nil
}

// isUnrelated reports whether the defer statement at c is in a branch that
// returns before start, or works on a variable that is declared after it.
func (p *pass) isUnrelated(c inspector.Cursor, start ast.Node) bool {
	last, _ := c.Parent().LastChild()
	if ret, ok := last.Node().(*ast.ReturnStmt); ok && ret.End() < start.Pos() {
		return true
	}
	return model.Has(c.Node(), func(id *ast.Ident) bool {
		v := p.variable(id)
		return v != nil && v.Kind() == types.LocalVar && start.End() < v.Pos() && v.Pos() < c.Node().Pos()
	})
}
