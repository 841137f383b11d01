package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// coreUses says whether the uses of testify's own Suite, its T and its assertions can move.
type coreUses struct{ *codebase }

// checkBinding looks at what binds a value of s to a test. Under suite.Run an
// instance stays with its test. Outside it, a Basic may be bound with SetT.
func (p coreUses) checkBinding(s *Suite) *Reason {
	boundBy := map[*model.Scope]string{} // for each function outside Run: "Run", "SetT" or ""
	return firstReason(p.events(s), func(e *model.Event) *Reason {
		body, method := e.Scope.Body(), e.Method(model.OnSuite)
		switch {
		case isSetter(method) && (!isOutside(e) || boundBy[body] == "Run"):
			return rebinds(e.Node, method)
		case !isOutside(e):
		case method == "SetT":
			boundBy[body] = method
		case method == "" && facts.IsFunc(e.Callee, string(model.Testify), "Run") && e.Callee.Signature().Recv() == nil:
			boundBy[body] = "Run"
		case method == "Run":
			return because(e.Node.Pos(), "%s gets here outside suite.Run, where a suite has no subtests; use t.Run", body.Func.(*ast.FuncDecl).Name)
		case method == "T" && boundBy[body] == "" && !runsLater(e):
			return because(e.Node.Pos(), "%s gets here outside suite.Run, where T would panic; call SetT first", body.Func.(*ast.FuncDecl).Name)
		}
		return nil
	})
}

func isSetter(method string) bool { return method == "SetT" || method == "SetS" }

func rebinds(node ast.Node, method string) *Reason {
	return because(node.Pos(), "it calls %s, but an instance is bound to one test for good; use s.Run or suite.Run for the other test", method)
}

// checkTestingSuite looks at the code that relies on s being testify's
// TestingSuite. With Basic all of it compiles, so it must be in sight.
func (p coreUses) checkTestingSuite(s *Suite) *Reason {
	mentions := p.Mentions(s.Suite)
	if s == s.family.Suites[0] {
		mentions = slices.Concat(mentions, s.family.Cores)
	}
	return firstReason(mentions, func(m model.Mention) *Reason {
		if fn := selectedMethod(m); fn != nil && isSetter(fn.Name()) {
			return p.checkSetter(s.family, m, fn.Name())
		}
		if m.Pkg.Info.Types[m.Expr].IsValue() && (hasSetT(m.Target()) || p.mayBeAsserted(m)) {
			return p.checkConversion(s.family, m)
		}
		return nil
	})
}

func (p coreUses) checkSetter(f *Family, m model.Mention, method string) *Reason {
	if reason := f.needsBasic(m.Expr, "has no "+method, "build this fixture without the suite"); reason != nil || p.isTraced(f, m.Up().Call()) {
		return reason
	}
	return because(m.Expr.Pos(), "the value on which this calls %s cannot be followed; keep it in a local variable of a plain test", method)
}

func hasSetT(t types.Type) bool {
	if t == nil || !types.IsInterface(t) {
		return false
	}
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, "SetT")
	return obj != nil
}

// mayBeAsserted reports whether m is a new value that becomes some interface, in
// a program that runs values whose type is unknown.
func (p coreUses) mayBeAsserted(m model.Mention) bool {
	t := m.Target()
	return t != nil && types.IsInterface(t) && model.RootVar(m.Pkg.Info, m.Expr) == nil &&
		slices.ContainsFunc(p.Entries, func(e *model.Entry) bool { return e.Suite == nil && e.Library == model.Testify })
}

// checkConversion requires that m, which becomes a TestingSuite, cannot go on to
// testify's Run.
func (p coreUses) checkConversion(f *Family, m model.Mention) *Reason {
	call, _ := m.Parent().(*ast.CallExpr)
	if call != nil && model.LibraryOf(model.Callee(m.Pkg.Info, call)) != "" {
		return nil // It is an entry, or SetS.
	}
	if reason := f.needsBasic(m.Expr, "is no TestingSuite", "use interface{ T() *testing.T }"); reason != nil && hasSetT(m.Target()) {
		return reason
	}
	if spec, ok := m.Parent().(*ast.ValueSpec); ok && spec.Names[0].Name == "_" || model.RootVar(m.Pkg.Info, m.Expr) != nil && p.isTraced(f, call) {
		return nil
	}
	return because(m.Expr.Pos(), "this becomes a TestingSuite that may reach testify's Run; pass it to suite.Run directly")
}

// isTraced reports whether the checks of f's events have seen call, which may be
// nil, as a call on the instance or as one that is followed.
func (p coreUses) isTraced(f *Family, call *ast.CallExpr) bool {
	if f.traced == nil {
		f.traced = map[ast.Node]bool{}
		for _, s := range f.Suites {
			for _, e := range p.events(s) {
				if e.Op == model.Follow || e.Method(model.OnSuite) != "" {
					f.traced[e.Node] = true
				}
			}
		}
	}
	return f.traced[call]
}
