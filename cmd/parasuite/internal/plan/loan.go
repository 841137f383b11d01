package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A loan is a shared value that a test gives to an object, as in
// NewService(s.store). From there on it is known only by its type.
type loan struct {
	shared *types.Var
	typ    types.Type
}

// A deed is something done to a parameter or receiver in the code under test.
type deed struct {
	at    *model.Event // in the suite's own code
	event *model.Event
}

// lend notes that e gives a shared value to code that may keep it.
func (f *footprint) lend(e *model.Event, shared *types.Var) {
	if shared == nil || e.Op != model.Hand || model.IsAssertion(e.Callee) {
		return
	}
	if t := e.Scope.Pkg.Info.TypeOf(e.Value); model.IsReference(t) {
		f.loans = appendNew(f.loans, loan{shared, t})
	}
}

func (f *footprint) note(at, e *model.Event) {
	if e.On == model.OnParam && (e.Op == model.Mutate || e.Op == model.Call && e.Callee != nil) {
		f.deeds = append(f.deeds, deed{at, e})
	}
}

// changesLoan reports whether e changes something that may be the lent value.
func (p *planner) changesLoan(e *model.Event, l loan) bool {
	if e.Op == model.Mutate {
		index, ok := e.Node.(*ast.IndexExpr)
		return ok && sameType(e.Scope.Pkg.Info.TypeOf(index.X), l.typ)
	}
	call, ok := e.Node.(*ast.CallExpr)
	if !ok || facts.Operand(call) == nil || !mayHold(e.Scope.Pkg.Info.TypeOf(facts.Operand(call)), l.typ) {
		return false
	}
	method := methodNamed(l.typ, e.Callee)
	return method != nil && p.facts.ChangesReceiver(method)
}

// mayHold reports whether a variable of type t can hold a value of type v.
func mayHold(t, v types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	if !ok {
		return sameType(t, v)
	}
	return !slices.ContainsFunc(slices.Collect(iface.Methods()), func(m *types.Func) bool { return methodNamed(v, m) == nil })
}

// sameType compares names, since types differ between the forms of a package.
func sameType(a, b types.Type) bool { return types.Unalias(a).String() == types.Unalias(b).String() }

func methodNamed(t types.Type, like *types.Func) *types.Func {
	obj, _, _ := types.LookupFieldOrMethod(t, true, like.Pkg(), like.Name())
	method, _ := obj.(*types.Func)
	return method
}
