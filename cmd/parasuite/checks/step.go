package checks

import (
	"go/ast"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A step is an event, placed among the tests of its run.
type step struct {
	*model.Event
	index  int   // in the run
	test   *test // the test that runs it
	target *test // the test whose instance or T it goes through, if any
	cause  *step // if it enters a function given to Cleanup or Go, that call
}

// method is like Method, but for the methods of the library and of testing.T
// only: a base in another package may have its own.
func (s *step) method(on ...model.Target) string {
	if name := s.Method(on...); name != "" && isLibrary(s.Callee) {
		return name
	}
	return ""
}

// operand returns the expression through which s, a Call or a Hand, reaches its target.
func (s *step) operand() ast.Expr {
	if s.Op == model.Hand {
		return s.Value
	}
	return receiver(s.Node)
}

// helper returns the outermost helper that s is in, or nil if s is in the code
// of the hook, test, subtest or cleanup itself.
func (s *step) helper() (helper *model.Scope) {
	own, node := s.ownCode(), s.Node
	for scope := s.Scope; !contains(own, node); scope = scope.Parent {
		helper, node = scope, scope.Site
	}
	return helper
}

// site returns the node of s or, if that is in a helper, what leads to it.
func (s *step) site() ast.Node {
	if helper := s.helper(); helper != nil {
		return helper.Site
	}
	return s.Node
}

func (s *step) ownCode() ast.Node {
	for scope := s.Scope; ; scope = scope.Parent {
		switch scope.Kind {
		case model.Hook, model.Test:
			return scope.Func
		case model.Subtest, model.PlainSubtest, model.Cleanup:
			return scope.Site
		default:
		}
	}
}

// follows reports whether earlier is sure to have happened by the time of s.
func (s *step) follows(earlier *step) bool {
	return (earlier.index < s.index || s.isPutOffPast(earlier)) && s.Block.Within(earlier.Block)
}

// isPutOffPast reports whether s is in a cleanup or a deferred call that waits
// for other, wherever the trace lists the two.
func (s *step) isPutOffPast(other *step) bool {
	if s.test != other.test {
		return false
	}
	deferred := s.Scope.In(model.Deferred)
	return s.Scope.In(model.Cleanup) != nil ||
		deferred != nil && slices.Contains(slices.Collect(other.Scope.Outward()), deferred.Parent)
}

// parallelBelow returns the outermost test that is sure to be parallel at s,
// among those from the test of s up to but excluding top. It may be nil.
func (s *step) parallelBelow(top *test) (found *test) {
	for t := s.test; t != top; t = t.parent {
		if t == nil {
			return nil
		}
		if t.byOption || t.pause != nil && s.follows(t.pause) {
			found = t
		}
	}
	return found
}

// A test is one *testing.T: that of a suite, a method or a subtest.
type test struct {
	parent   *test
	instance *model.Instance // nil if it is plain
	plain    bool            // T.Run started it
	start    *ast.CallExpr   // the call that started a subtest
	caller   *model.Scope    // the scope of that call

	byOption bool  // Options.Parallel makes it parallel
	pause    *step // its first call of Parallel that takes effect
	acquire  *step // its first call of Acquire
}

func (t *test) isMethod() bool { return !t.plain && t.instance.Level == model.TestLevel }

func (t *test) mayPause() bool { return t.byOption || t.pause != nil }

// nearest returns the first of t and its ancestors that satisfies ok, or nil.
func (t *test) nearest(ok func(*test) bool) *test {
	for t != nil && !ok(t) {
		t = t.parent
	}
	return t
}

func (t *test) isHolder() bool {
	return t.nearest(func(t *test) bool { return t.acquire != nil }) != nil
}

// within reports whether t is outer or one of its descendants.
func (t *test) within(outer *test) bool {
	return t.nearest(func(t *test) bool { return t == outer }) != nil
}

// callback returns the function of a subtest if its call spells it out, or nil.
func (t *test) callback() *ast.FuncLit {
	if t.start == nil {
		return nil
	}
	lit, _ := t.start.Args[len(t.start.Args)-1].(*ast.FuncLit)
	return lit
}

// howToSerialize says how to keep t from being parallel at s.
func (t *test) howToSerialize(s *step) string {
	switch body := s.Scope.Body(); {
	case t.parent == nil:
		return "remove the call of Parallel from SetupSuite"
	case !t.isMethod():
		return "keep the subtest sequential"
	case body.Kind == model.Hook && body.Instance == t.instance:
		return "keep the tests sequential"
	case t.byOption:
		return "list " + t.instance.Test + " in Options.Serial"
	}
	return "remove the call of Parallel from " + t.instance.Test
}
