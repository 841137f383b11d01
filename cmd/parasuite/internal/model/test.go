package model

import "go/ast"

// A T is one *testing.T: that of a suite, a method or a subtest.
type T struct {
	Parent   *T
	Children []*T
	Instance *Instance     // nil if T.Run started it
	Start    *ast.CallExpr // the call that started a subtest
	Caller   *Scope        // the scope of that call
	Events   []*Event      // its own, without those of its children

	ByOption bool   // Options.Parallel makes it parallel
	Pause    *Event // its first call of Parallel that takes effect
	Acquire  *Event // its first call of Acquire
}

// IsPlain reports whether T.Run started t, which therefore has no instance.
func (t *T) IsPlain() bool { return t.Instance == nil }

// IsMethod reports whether t runs a test method.
func (t *T) IsMethod() bool { return !t.IsPlain() && t.Instance.Level == TestLevel }

// MayPause reports whether t may become parallel.
func (t *T) MayPause() bool { return t.ByOption || t.Pause != nil }

// Nearest returns the first of t and its ancestors that satisfies ok, or nil.
func (t *T) Nearest(ok func(*T) bool) *T {
	for t != nil && !ok(t) {
		t = t.Parent
	}
	return t
}

// IsHolder reports whether t or one of its ancestors calls Acquire.
func (t *T) IsHolder() bool {
	return t.Nearest(func(t *T) bool { return t.Acquire != nil }) != nil
}

// Within reports whether t is outer or one of its descendants.
func (t *T) Within(outer *T) bool {
	return t.Nearest(func(t *T) bool { return t == outer }) != nil
}

// Callback returns the function of a subtest if its call spells it out, or nil.
func (t *T) Callback() *ast.FuncLit {
	if t.Start == nil {
		return nil
	}
	lit, _ := t.Start.Args[len(t.Start.Args)-1].(*ast.FuncLit)
	return lit
}

// AllEvents returns the events of t, followed by those of its descendants.
func (t *T) AllEvents() []*Event { return t.appendEvents(nil) }

func (t *T) appendEvents(list []*Event) []*Event {
	list = append(list, t.Events...)
	for _, child := range t.Children {
		list = child.appendEvents(list)
	}
	return list
}
