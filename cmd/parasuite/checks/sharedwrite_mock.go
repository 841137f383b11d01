package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// An expectation is a call that a mock is told to expect, with arguments that are
// the same in every test.
type expectation struct {
	mock *types.Var
	call string
}

// checkMocks reports parallel tests that tell one mock to expect the same call. The
// mock does its own locking, but cannot tell whose answer a call should get.
func (p *pass) checkMocks(r *model.Run, set fieldSet) {
	users, found := usage[expectation]{}, map[*model.Event]expectation{}
	var events []*model.Event
	for _, e := range p.unguarded[r] {
		if want, ok := p.expectationOf(e); ok && e.ParallelBelow(ownerOf(r, e, set)) != nil && !isSelective(e) {
			events, found[e] = append(events, e), want
			for l := range p.lanesBelow(ownerOf(r, e, set), r, e) {
				users.add(want, l, titleOf(r, e))
			}
		}
	}
	answers := p.answersOf(found)
	for _, e := range events {
		if owner := ownerOf(r, e, set); len(answers[found[e]]) > 1 && users.beside(found[e], p.lanesBelow(owner, r, e)) != "" {
			p.blame(e, e.Node, nil, "parallel tests share the mock %s, so one may get the answer that is meant for another: %s",
				types.ExprString(model.Receiver(e.Node)), howToSetForEach(e.Test))
		}
	}
}

// howToSetForEach says how t can have a value of its own in a field.
func howToSetForEach(t *model.T) string {
	if t.IsMethod() {
		return "make it in SetupTest"
	}
	return "make these subtests the rows of a table (suite.Rows), or make it in SetupSubTest"
}

// expectationOf understands m.On("Get", 1) and m.EXPECT().Get(1), where m is in a field, G or a package variable.
func (p *pass) expectationOf(e *model.Event) (want expectation, ok bool) {
	call, isCall := e.Node.(*ast.CallExpr)
	if !isCall || e.Op != model.Call || e.Var == nil || e.Callee == nil || !p.leadsTo(model.Receiver(call), e.Var) || !model.IsReference(e.Var.Type()) {
		return want, false
	}
	if e.Callee.Name() == "EXPECT" {
		call, _ = p.cursor(call).Parent().Parent().Node().(*ast.CallExpr)
	} else if e.Callee.FullName() != "(*github.com/stretchr/testify/mock.Mock).On" {
		return want, false
	}
	if call == nil || slices.ContainsFunc(call.Args, p.mayDiffer) {
		return want, false
	}
	return expectation{e.Var, types.ExprString(call)}, true
}

// mayDiffer reports whether e has a local variable, and so may have another value in each test.
func (p *pass) mayDiffer(e ast.Expr) bool {
	return model.Has(e, func(id *ast.Ident) bool {
		v := p.variable(id)
		return v != nil && v.Parent() != nil && v.Parent() != v.Pkg().Scope()
	})
}

// answersOf returns the different answers that events give to each expectation. One
// that may differ from test to test counts as two.
func (p *pass) answersOf(events map[*model.Event]expectation) map[expectation]map[string]bool {
	answers := map[expectation]map[string]bool{}
	for e, want := range events {
		if answers[want] == nil {
			answers[want] = map[string]bool{}
		}
		for c := p.cursor(e.Node); isOperand(c) && isCalled(c.Parent()); {
			c = c.Parent().Parent()
			if call := c.Node().(*ast.CallExpr); call.Fun.(*ast.SelectorExpr).Sel.Name == "Return" {
				answers[want][types.ExprString(call)] = true
				if slices.ContainsFunc(call.Args, p.mayDiffer) {
					answers[want][""] = true
				}
			}
		}
	}
	return answers
}

// isCalled reports whether c selects a method that is called at once.
func isCalled(c inspector.Cursor) bool {
	_, isSelector := c.Node().(*ast.SelectorExpr)
	return isSelector && c.ParentEdgeKind() == edge.CallExpr_Fun
}
