package checks

import (
	"cmp"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var earlyDefer = newAnalyzer("earlydefer", `report deferred calls that run before parallel tests

A parallel test resumes only after the function that started it has returned,
and so after that function's deferred calls.`, checkEarlyDefer)

func checkEarlyDefer(p *pass, r *run) {
	for _, t := range r.tests {
		if t.caller != nil && t.mayPause() {
			for scope := t.caller; scope != nil && r.entered[scope].test == t.parent; scope = scope.Parent {
				if scope.Func != nil {
					p.reportDefers(p.cursor(scope.Func), "the parallel subtests")
				}
			}
		}
	}
	hasParallelTests := slices.ContainsFunc(r.tests, func(t *test) bool { return t.isMethod() && t.mayPause() })
	for _, e := range r.suite.Entries {
		p.checkEntryDefers(e, hasParallelTests)
	}
}

func (p *pass) checkEntryDefers(e *model.Entry, returnsEarly bool) {
	work := "the suite's parallel tests"
	for fn := range p.entryFuncs(e) {
		if returnsEarly {
			p.reportDefers(fn, work)
		}
		// T.Run waits for all that its callback starts, unless that pauses too.
		returnsEarly, work = p.isParallelFunc(fn), "the parallel subtests"
	}
}

func (p *pass) reportDefers(fn inspector.Cursor, work string) {
	// A cleanup runs after every defer, so none may move while an earlier one stays.
	movable := true
	for c := range fn.Preorder((*ast.DeferStmt)(nil)) {
		if function(c) == fn {
			movable = p.reportDefer(c, work, movable)
		}
	}
}

// reportDefer reports the defer statement at c if it is early, and returns
// whether it gave a fix.
func (p *pass) reportDefer(c inspector.Cursor, work string, movable bool) bool {
	stmt := c.Node().(*ast.DeferStmt)
	if p.belongsInDefer(stmt.Call) {
		return false
	}
	var fix fix
	cleanup := p.cleanupAt(c)
	if movable && cleanup != "" {
		fix = p.useCleanup(c, cleanup)
	}
	p.report(stmt, fix, "this deferred call runs before %s: use %s", work, cmp.Or(cleanup, "Cleanup"))
	return fix != nil
}

// belongsInDefer reports whether call recovers, or releases something that the
// parallel tests may be waiting for.
func (p *pass) belongsInDefer(call *ast.CallExpr) bool {
	code := []ast.Node{call}
	if src := p.source(model.Callee(p.TypesInfo, call)); src != nil {
		code = append(code, src.Decl)
	}
	return slices.ContainsFunc(code, func(node ast.Node) bool {
		return slices.ContainsFunc(slices.Collect(all[*ast.Ident](node)), func(id *ast.Ident) bool {
			return slices.Contains([]string{"recover", "close", "Unlock", "RUnlock", "unlock", "Done"}, id.Name)
		})
	})
}
