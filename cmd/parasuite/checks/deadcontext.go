package checks

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var deadContext = suiteAnalyzer("deadcontext", `report a test's context in its own teardown

s.Context() and s.T().Context() are cancelled before the teardown hooks and the
cleanups run, so whatever is given one there fails at once. With
Options.TearDownFirst, the hooks have a live one unless subtests have paused.`, checkDeadContext)

func checkDeadContext(p *pass, r *model.Run) {
	known, live := p.facts.NewContexts(), map[*model.T]bool{}
	for _, t := range r.Tests {
		live[t] = p.mayHave(r, "TearDownFirst") && !waitsForSubtests(t)
	}
	for _, e := range r.Events {
		known.Note(e)
		if call, ok := e.Node.(*ast.CallExpr); ok && e.Scope.AfterBody() && p.needsLiveContext(e) {
			for _, arg := range call.Args {
				if made := known.Origin(p.TypesInfo, ast.Unparen(arg)); made != nil && isDead(made.Target, e, live) {
					p.reportDeadContext(e, arg, made, isDead(made.Target, made, live))
				}
			}
		}
	}
}

// isDead reports whether the context of t has been cancelled by the time of e.
// The tests in live still have theirs in their own teardown hooks.
func isDead(t *model.T, e *model.Event, live map[*model.T]bool) bool {
	if t == e.Test && live[t] {
		return e.Scope.In(model.Cleanup) != nil
	}
	return e.Scope.AfterBody() && t.Within(e.Test)
}

// needsLiveContext reports whether e is a call, and of nothing that has a use
// for a cancelled context.
func (p *pass) needsLiveContext(e *model.Event) bool {
	if e.Op != model.Call && e.Op != model.Follow {
		return false
	}
	return e.Callee == nil || !p.acceptsDeadContext(e.Callee)
}

func (p *pass) acceptsDeadContext(fn *types.Func) bool {
	if src := p.prog.Func(fn); src != nil && model.HasName(src.Decl, "WithoutCancel") {
		return true
	}
	return model.IsAssertion(fn) || model.IsLibrary(fn) || facts.WantsOnlyValues(fn) ||
		model.PathOf(fn) == "log/slog" || fn.FullName() == "context.Cause"
}

// reportDeadContext reports that use is given arg, the result of the call made.
// If the context was dead already at that call, the call is to blame.
func (p *pass) reportDeadContext(use *model.Event, arg ast.Expr, made *model.Event, deadAlready bool) {
	var fix fix
	if deadAlready {
		use, arg, fix = made, made.Node.(ast.Expr), p.useCleanupContext(made)
	}
	p.blame(use, arg, fix, "%s is already cancelled in teardown: use CleanupContext()", types.ExprString(arg))
}

func (p *pass) useCleanupContext(made *model.Event) fix {
	s := model.Receiver(made.Node)
	if made.On != model.OnSuite {
		s = p.instanceOf(made.Node)
	}
	if s == nil || made.Helper() != nil || made.Target != made.Test || !p.hasLibraryMethod(p.TypesInfo.TypeOf(s), "CleanupContext") {
		return nil
	}
	if model.Has(function(p.cursor(made.Node)).Node(), p.expectsCancellation) {
		return nil
	}
	return newFix("Use CleanupContext", replace(made.Node, types.ExprString(s)+".CleanupContext()"))
}

func (p *pass) expectsCancellation(call *ast.CallExpr) bool {
	return p.calls(call, "(context.Context).Done", "(context.Context).Err", "context.Cause")
}
