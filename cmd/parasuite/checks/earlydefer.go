package checks

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var earlyDefer = suiteAnalyzer("earlydefer", `report deferred calls that run before parallel tests

A parallel test resumes only after the function that started it has returned,
and so after that function's deferred calls. The same goes for a table's rows.`, checkEarlyDefer)

func checkEarlyDefer(p *pass, r *model.Run) {
	for _, t := range r.Tests {
		if t.IsRow() {
			p.checkCallerDefers(t, "the rows", true)
		} else if t.Start != nil && t.MayPause() {
			p.checkCallerDefers(t, "the parallel subtests", !p.hookPrecedesCleanups(r, t.Parent))
		}
	}
	hasParallelTests := slices.ContainsFunc(r.Tests, func(t *model.T) bool { return t.IsMethod() && outlastsParent(t) })
	for _, e := range r.Suite.Entries {
		p.checkEntryDefers(e, hasParallelTests)
	}
}

// hookPrecedesCleanups reports whether t may run a teardown hook before its cleanups.
// That hook would then no longer see what a deferred call does.
func (p *pass) hookPrecedesCleanups(r *model.Run, t *model.T) bool {
	return !t.IsPlain() && p.mayHave(r, "TearDownFirst") && slices.ContainsFunc(model.Hooks, func(hook model.HookSpec) bool {
		return hook.Teardown && hook.Level == t.Instance.Level && p.prog.Method(r.Suite, hook.Name) != nil
	})
}

// checkCallerDefers checks the functions that the parent of t is in when it starts t.
func (p *pass) checkCallerDefers(t *model.T, work string, movable bool) {
	var start ast.Node = t.Start
	for scope := t.Caller; scope != nil && scope.Entered.Test == t.Parent; scope = scope.Parent {
		if scope.Func != nil {
			p.reportDefers(scope.Func, start, work, movable)
		}
		start = scope.Site
	}
}

func (p *pass) checkEntryDefers(e *model.Entry, returnsEarly bool) {
	work := "the suite's parallel tests"
	for fn := range p.entryFuncs(e) {
		if returnsEarly {
			p.reportDefers(fn.Node(), e.Call, work, true)
		}
		// T.Run waits for all that its callback starts, unless that pauses too.
		returnsEarly, work = p.callsParallel(model.Body(fn.Node()).List), "the parallel subtests"
	}
}

// reportDefers checks fn, in which start leads to the parallel work. It gives
// no fix unless the calls are movable.
func (p *pass) reportDefers(fn, start ast.Node, work string, movable bool) {
	// A cleanup runs after every defer, so none may move while an earlier one stays.
	for _, d := range p.facts.Deferrals(p.pkg, fn) {
		movable = !d.Recovers() && !d.Releases() && !p.isUnrelated(d, start) && p.reportDefer(d, fn, work, movable)
	}
}

// reportDefer reports d, which is in fn, and returns whether it gave a fix.
func (p *pass) reportDefer(d facts.Deferral, fn ast.Node, work string, movable bool) bool {
	var fix fix
	cleanup := p.cleanupAt(fn, d.Stmt.Pos())
	if movable && cleanup != "" && p.isSameAsCleanup(d, fn) {
		fix = p.useCleanup(d.Stmt, cleanup)
	}
	p.report(d.Stmt, fix, "this deferred call runs before %s: use %s", work, cmp.Or(cleanup, "Cleanup"))
	return fix != nil
}

// isUnrelated reports whether d is in a branch that returns before start, or
// works on a variable that is declared after it.
func (p *pass) isUnrelated(d facts.Deferral, start ast.Node) bool {
	if d.Stmt.End() < start.Pos() && !d.MayPrecede(start) {
		return true
	}
	return model.Has(d.Stmt, func(id *ast.Ident) bool {
		v := p.variable(id)
		return v != nil && v.Kind() == types.LocalVar && start.End() < v.Pos() && v.Pos() < d.Stmt.Pos()
	})
}
