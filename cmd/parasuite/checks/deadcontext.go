package checks

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var deadContext = newAnalyzer("deadcontext", `report a test's context in its own teardown

s.Context() and s.T().Context() are cancelled before the teardown hooks and the
cleanups run, so whatever is given one there fails at once.`, checkDeadContext)

func checkDeadContext(p *pass, r *run) {
	known := contexts{p, map[ast.Node]*step{}, map[field]*step{}}
	for _, s := range r.steps {
		known.note(s)
		if call, ok := s.Node.(*ast.CallExpr); ok && needsLiveContext(s) && inTeardown(s) {
			for _, arg := range call.Args {
				if made := known.origin(ast.Unparen(arg)); made != nil && made.target.within(s.test) {
					p.reportDeadContext(s, arg, made)
				}
			}
		}
	}
}

func inTeardown(s *step) bool { return s.Scope.InTeardown() || s.Scope.In(model.Cleanup) != nil }

// needsLiveContext reports whether s is a call, and of nothing that has a use
// for a cancelled context.
func needsLiveContext(s *step) bool {
	if s.Op != model.Call && s.Op != model.Follow {
		return false
	}
	if s.Callee == nil {
		return true
	}
	name := s.Callee.FullName()
	return name != "context.WithoutCancel" && name != "context.Cause" && !isAssertion(s.Callee)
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
	if s == nil || made.site() != made.Node || made.target != made.test || !p.hasLibraryMethod(p.TypesInfo.TypeOf(s), "CleanupContext") {
		return nil
	}
	return newFix("Use CleanupContext", replace(made.Node, types.ExprString(s)+".CleanupContext()"))
}

// contexts tracks the results of Context, each as the step that made it.
type contexts struct {
	*pass
	made map[ast.Node]*step
	held map[field]*step // a local variable has no test
}

func (c contexts) note(s *step) {
	switch {
	case s.method(model.OnSuite, model.OnT, model.OnPlainT) == "Context" && s.target != nil:
		c.made[s.Node] = s
		if v := c.constantHolding(s.Node); v != nil {
			c.held[field{nil, v}] = s
		}
	case s.On == model.OnField && s.Op == model.Write:
		c.held[field{s.target, s.Var}] = c.made[s.Value]
	case s.On == model.OnField && s.Op == model.Read:
		c.made[s.Node] = c.held[field{s.target, s.Var}]
	}
}

// constantHolding returns the variable that node initializes, if it never changes.
func (c contexts) constantHolding(node ast.Node) (v *types.Var) {
	at := c.cursor(node)
	switch parent := at.Parent().Node().(type) {
	case *ast.AssignStmt:
		v = c.variable(parent.Lhs[at.ParentEdgeIndex()])
	case *ast.ValueSpec:
		v = c.variable(parent.Names[at.ParentEdgeIndex()])
	}
	if v == nil || c.isAssigned(v, function(at)) {
		return nil
	}
	return v
}

// origin returns the call of Context whose result arg is, or nil.
func (c contexts) origin(arg ast.Expr) *step {
	if v := c.variable(arg); v != nil {
		return c.held[field{nil, v}]
	}
	return c.made[arg]
}
