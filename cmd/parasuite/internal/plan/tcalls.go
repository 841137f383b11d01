package plan

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// tCalls is the calls on a suite's T that Go would refuse once its tests are parallel.
type tCalls struct {
	// These are the calls s.T() that can go, since the library has a method that allows the call.
	pauses, setenvs []*ast.CallExpr
	// These are calls of Parallel that must stay as they are.
	inHook  *Reason
	inTests map[string]*Reason
	// rawSetenv is a call of Setenv or Chdir that must stay as it is. Go refuses it
	// even in a process of its own, if the entry function is parallel.
	rawSetenv *Reason

	anyPause bool // some test is parallel already
}

func findTCalls(p *codebase, s *Suite) *tCalls {
	calls, seen := &tCalls{inTests: map[string]*Reason{}}, map[ast.Node]bool{}
	for _, e := range p.events(s) {
		name := e.Method(model.OnT, model.OnPlainT)
		calls.anyPause = calls.anyPause || e.Test != nil && e.Test.Pause != nil
		switch t := shortcut(p, e); {
		case t == nil && pausesTest(e):
			calls.notePause(e)
		case t == nil && (name == "Setenv" || name == "Chdir"):
			calls.rawSetenv = because(e.Node.Pos(), "Go refuses this %s below a parallel entry function; call the suite's own %[1]s", name)
		case t == nil || seen[t]:
		case name == "Parallel":
			calls.pauses, seen[t] = append(calls.pauses, t), true
		default:
			calls.setenvs, seen[t] = append(calls.setenvs, t), true
		}
	}
	return calls
}

// shortcut returns the call s.T() if e calls Parallel, Setenv or Chdir on that,
// and could call the library's method of the same name instead.
func shortcut(p *codebase, e *model.Event) *ast.CallExpr {
	name := e.Method(model.OnT)
	if !slices.Contains([]string{"Parallel", "Setenv", "Chdir"}, name) || e.Scope.In(model.PlainSubtest) != nil || p.checkEditable(e.Node.Pos()) != nil {
		return nil
	}
	info := e.Scope.Pkg.Info
	t, ok := model.Receiver(e.Node).(*ast.CallExpr)
	if !ok || model.LibraryOf(model.Callee(info, t)) == "" || !mayCallLibrary(p.Program, info.TypeOf(model.Receiver(t)), name) {
		return nil
	}
	return t
}

// mayCallLibrary reports whether instance has no member of its own with the given name.
func mayCallLibrary(prog *model.Program, instance types.Type, name string) bool {
	own := prog.Member(instance, nil, name)
	return prog.SuiteOf(instance) != nil && (own == nil || model.LibraryOf(own) != "")
}

func pausesTest(e *model.Event) bool {
	return e.Op == model.Call && (facts.IsFunc(e.Callee, "testing", "Parallel") || e.Method(model.OnT) == "Parallel") &&
		e.On != model.OnPlainT && e.Scope.Instance.Level == model.TestLevel
}

func (calls *tCalls) notePause(e *model.Event) {
	body, test := e.Scope.Body(), e.Scope.Instance.Test
	reason := because(e.Node.Pos(), "%s calls Parallel on its T, which Go allows only once; remove the call", body.Name)
	if body.Kind == model.Hook {
		calls.inHook = cmp.Or(calls.inHook, reason)
	} else {
		calls.inTests[test] = cmp.Or(calls.inTests[test], reason)
	}
}
