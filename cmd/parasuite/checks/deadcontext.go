package checks

import (
	"go/ast"
	"go/types"
	"regexp"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var deadContext = suiteAnalyzer("deadcontext", `report a test's context in its own teardown

s.Context() and s.T().Context() are cancelled before the teardown hooks and the
cleanups run, so whatever is given one there fails at once.`, checkDeadContext)

func checkDeadContext(p *pass, r *run) {
	known := contexts{p, map[ast.Node]*step{}, map[field]*step{}}
	for _, s := range r.steps {
		known.note(s)
		if call, ok := s.Node.(*ast.CallExpr); ok && inTeardown(s) && p.needsLiveContext(s) {
			for _, arg := range call.Args {
				if made := known.origin(ast.Unparen(arg)); made != nil && made.target.within(s.test) {
					p.reportDeadContext(s, arg, made)
				}
			}
		}
	}
}

func inTeardown(s *step) bool { return s.Scope.InTeardown() || s.Scope.In(model.Cleanup) != nil }

// takesValues matches the names of functions that want only a context's values.
var takesValues = regexp.MustCompile(`(?i)from(context|ctx)$|^detach|^WithoutCancel$|^WithValue$`)

// needsLiveContext reports whether s is a call, and of nothing that has a use
// for a cancelled context.
func (p *pass) needsLiveContext(s *step) bool {
	if s.Op != model.Call && s.Op != model.Follow {
		return false
	}
	return s.Callee == nil || !p.acceptsDeadContext(s.Callee)
}

func (p *pass) acceptsDeadContext(fn *types.Func) bool {
	if src := p.source(fn); src != nil && mentions(src.Decl, "WithoutCancel") {
		return true
	}
	return model.IsAssertion(fn) || isLibrary(fn) || takesValues.MatchString(fn.Name()) ||
		model.PathOf(fn) == "log/slog" || fn.FullName() == "context.Cause"
}

// reportDeadContext reports that use is given arg, the result of the call made.
func (p *pass) reportDeadContext(use *step, arg ast.Expr, made *step) {
	var fix fix
	if inTeardown(made) {
		use, arg, fix = made, made.Node.(ast.Expr), p.useCleanupContext(made)
	}
	p.blame(use, arg, fix, "%s is already cancelled in teardown: use CleanupContext()", types.ExprString(arg))
}

func (p *pass) useCleanupContext(made *step) fix {
	s := receiver(made.Node)
	if made.On != model.OnSuite {
		s = p.instanceOf(made.Node)
	}
	if s == nil || made.helper() != nil || made.target != made.test || !p.hasLibraryMethod(p.TypesInfo.TypeOf(s), "CleanupContext") {
		return nil
	}
	if has(function(p.cursor(made.Node)).Node(), p.expectsCancellation) {
		return nil
	}
	return newFix("Use CleanupContext", replace(made.Node, types.ExprString(s)+".CleanupContext()"))
}

func (p *pass) expectsCancellation(call *ast.CallExpr) bool {
	return p.calls(call, "(context.Context).Done", "(context.Context).Err", "context.Cause")
}
