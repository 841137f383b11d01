package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// callbacks says how subtests and closures get the instance that they need.
type callbacks struct{ *codebase }

// A Subtest is a call of the Run method. Its callback is a function literal, a
// method value of Self, or one of the family's threaded closures.
type Subtest struct {
	Call *ast.CallExpr
	Self *types.Var // the instance, whose name the callback's parameter takes
	// ViaBase reports whether the Run of Suite[T, G] would pass a base rather
	// than Self's type.
	ViaBase bool
}

// planSubtest plans for the call of Run on m.
func (p callbacks) planSubtest(f *Family, m model.Mention) *Reason {
	call, self := m.Up().Call(), model.RootVar(m.Pkg.Info, m.Expr)
	if call == nil || self == nil || p.SuiteOf(self.Type()) == nil || !embeddedOnly(m.Pkg.Info, m.Expr) {
		return because(m.Expr.Pos(), "Run is not called on the suite's own receiver, so its callback cannot be given the subtest's instance; call s.Run")
	}
	if !model.IsReference(self.Type()) {
		return because(self.Pos(), "%s is a copy of the suite, and runs subtests; make it a pointer", self.Name())
	}
	f.Subtests = append(f.Subtests, Subtest{call, self, coreDepth(p.SuiteOf(self.Type())) > 1})
	if reason := p.planCallback(f, m.Pkg.Info, call.Args[len(call.Args)-1], self); reason != nil {
		return reason
	}
	return p.checkEditable(call.Pos())
}

// checkSubtests finds a call of Run that has no plan, since it is not made on a
// value of the suite's type. Basic's Run would take its callback, and then fail.
func (p callbacks) checkSubtests(s *Suite) *Reason {
	planned := map[ast.Node]bool{}
	for _, sub := range s.family.Subtests {
		planned[sub.Call] = true
	}
	return firstReason(p.events(s), func(e *model.Event) *Reason {
		if e.Method(model.OnSuite) != "Run" || !model.StartsSubtest(e.Callee) || planned[e.Node] {
			return nil
		}
		return because(e.Node.Pos(), "this starts a subtest without knowing the suite's type, so its callback cannot be given the instance; make the function take a *%s", s.Name())
	})
}

// embeddedOnly reports whether e is a variable, or its embedded fields.
func embeddedOnly(info *types.Info, e ast.Expr) bool {
	if sel, ok := e.(*ast.SelectorExpr); ok {
		field, ok := info.Uses[sel.Sel].(*types.Var)
		return ok && field.Embedded() && embeddedOnly(info, sel.X)
	}
	_, ok := e.(*ast.Ident)
	return ok
}

func (p callbacks) planCallback(f *Family, info *types.Info, callback ast.Expr, self *types.Var) *Reason {
	switch e := callback.(type) {
	case *ast.FuncLit:
		return nil
	case *ast.SelectorExpr:
		if id, ok := e.X.(*ast.Ident); ok && info.Uses[id] == self && info.Selections[e].Kind() == types.MethodVal {
			return nil
		}
	}
	if slot := p.SlotOf(info, callback); slot != nil {
		return p.thread(f, slot, self)
	}
	if v := model.RootVar(info, callback); v != nil && v != self {
		return because(callback.Pos(), "the functions in %s cannot be followed, and each needs the subtest's instance; make each a function literal, in a field of a table of structs", types.ExprString(callback))
	}
	return because(callback.Pos(), "this callback cannot be given the subtest's instance; write it as a function literal")
}

// thread plans to pass the instance to the closures in slot. Any of selves
// passes them to Run.
func (p callbacks) thread(f *Family, slot *model.Slot, selves ...*types.Var) *Reason {
	for _, lit := range slot.Literals {
		selves = append(selves, lit.Self)
	}
	for _, call := range slot.Calls {
		selves = append(selves, call.Self)
	}
	if _, isNamed := slot.Var.Type().(*types.Named); isNamed || !p.samePointer(selves) {
		return because(slot.Var.Pos(), "the closures in %s run in a test or subtest, but use the instance above it; give them the suite as a parameter", slot.Var.Name())
	}
	for _, call := range slot.Calls {
		if args := call.Node.Args; len(args) == 1 && isTuple(call.Pkg.Info.TypeOf(args[0])) {
			return because(args[0].Pos(), "%s must be passed the subtest's instance too, which Go does not allow beside several results; assign them to variables first", slot.Var.Name())
		}
	}
	f.Threaded = appendNew(f.Threaded, slot)
	return p.checkEditable(slot.Var.Pos())
}

func isTuple(t types.Type) bool {
	_, ok := t.(*types.Tuple)
	return ok
}

// samePointer reports whether all of vars point to one suite.
func (p callbacks) samePointer(vars []*types.Var) bool {
	return !slices.ContainsFunc(vars, func(v *types.Var) bool {
		return v == nil || !model.IsReference(v.Type()) || p.SuiteOf(v.Type()) != p.SuiteOf(vars[0].Type())
	})
}
