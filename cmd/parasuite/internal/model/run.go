package model

import (
	"cmp"
	"go/ast"
	"slices"
)

// A Run is what one suite does, arranged by the test that does it.
type Run struct {
	Suite    *Suite
	Options  Options
	Events   []*Event // without those that are Repeated
	Overflow *Event   // if the trace was given up; there are then no events or tests
	Tests    []*T     // parents first, and so the suite's own is the first

	byInstance map[*Instance]*T
	lastCall   map[ast.Node]*Event
}

// Run traces s, as [Program.Trace] does.
func (p *Program) Run(s *Suite) *Run { return p.RunWith(s, p.Options(s)) }

// RunWith is like Run, for a caller that knows the options of s better.
func (p *Program) RunWith(s *Suite, opts Options) *Run { return arrange(s, opts, p.trace(s, opts)) }

// arrange fills in the Index, Test and Target of events, which are a trace of s.
func arrange(s *Suite, opts Options, events []*Event) *Run {
	r := &Run{Suite: s, Options: opts, byInstance: map[*Instance]*T{}, lastCall: map[ast.Node]*Event{}}
	// A suite that only other packages run may be embedded beside other options.
	r.Options.Known = r.Options.Known && len(s.Entries) > 0
	for i, e := range events {
		if e.Index = i; e.Op == Enter && !e.Repeated {
			r.enter(e)
		}
		switch {
		case e.Op == Overflow:
			r.Overflow = e
		case e.Scope.Entered != nil && !e.Repeated:
			r.add(e)
		default: // It is repeated, or reads a field on the way to a promoted method.
			e.Test = r.testOf(e.Scope.Instance, e.Scope.Parent)
		}
	}
	return r
}

func (r *Run) add(e *Event) {
	e.Test, e.Target = e.Scope.Entered.Test, r.byInstance[e.Instance]
	if e.On == OnPlainT {
		e.Target = plainTarget(e)
	}
	if e.Op == Call {
		r.lastCall[e.Node] = e
		r.noteControls(e)
	}
	r.Events = append(r.Events, e)
	e.Test.Events = append(e.Test.Events, e)
}

// plainTarget returns the plain subtest whose T is used by e: the one that has
// it as a parameter, or else the nearest.
func plainTarget(e *Event) *T {
	v := RootVar(e.Scope.Pkg.Info, e.Operand())
	owner := e.Test.Nearest(func(t *T) bool {
		lit := t.Callback()
		return t.IsPlain() && lit != nil && v != nil && lit.Type.Pos() < v.Pos() && v.Pos() < lit.Type.End()
	})
	return cmp.Or(owner, e.Test.Nearest((*T).IsPlain))
}

// enter finds the test that the scope which begins at e runs for.
func (r *Run) enter(e *Event) {
	scope := e.Scope
	switch scope.Entered = e; {
	case (scope.Kind == Cleanup || scope.Kind == Goroutine) && r.lastCall[scope.Site] != nil:
		scope.Cause = r.lastCall[scope.Site]
		e.Test = cmp.Or(scope.Cause.Target, scope.Cause.Test)
	case scope.Kind == PlainSubtest:
		e.Test = r.addTest(&T{Parent: scope.Parent.Entered.Test, Caller: scope.Parent})
	case scope.Parent != nil && scope.Parent.Instance == scope.Instance:
		e.Test = scope.Parent.Entered.Test
	default:
		e.Test = r.testOf(scope.Instance, scope.Parent)
	}
	if scope.Kind == Subtest || scope.Kind == PlainSubtest {
		e.Test.Start, _ = scope.Site.(*ast.CallExpr)
	}
}

// testOf returns the test that inst is bound to, which caller may have started.
func (r *Run) testOf(inst *Instance, caller *Scope) *T {
	if inst == nil || r.byInstance[inst] != nil {
		return r.byInstance[inst]
	}
	t := &T{Parent: r.testOf(inst.Parent, nil), Caller: caller, Instance: inst}
	t.ByOption = t.IsMethod() && r.Options.IsParallel(inst.Test) && !t.IsHolder()
	r.byInstance[inst] = t
	return r.addTest(t)
}

func (r *Run) addTest(t *T) *T {
	if t.Parent != nil {
		t.Parent.Children = append(t.Parent.Children, t)
	}
	r.Tests = append(r.Tests, t)
	return t
}

// noteControls records the effect of e if it calls Parallel or Acquire.
func (r *Run) noteControls(e *Event) {
	switch t := e.Test; {
	case e.Target != t:
	case e.LibraryMethod(OnSuite) == "Acquire":
		t.Acquire = cmp.Or(t.Acquire, e)
	case t.Pause != nil:
	case e.LibraryMethod(OnT, OnPlainT) == "Parallel",
		e.LibraryMethod(OnSuite) == "Parallel" && !t.IsHolder() && !r.mayBeSerial(t):
		t.Pause = e
	}
}

func (r *Run) mayBeSerial(t *T) bool {
	return t.IsMethod() && (!r.Options.Known || slices.Contains(r.Options.Serial, t.Instance.Test))
}
