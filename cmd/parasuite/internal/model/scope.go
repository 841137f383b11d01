package model

import (
	"cmp"
	"go/ast"
	"iter"
)

// A Kind says how the code of a [Scope] comes to run.
type Kind int

// The kinds. A deferred call is listed where its function ends. The kinds after
// it are listed where the function is made, but happen later.
const (
	Hook         Kind = iota + 1 // called by the library
	Test                         // a test method
	Outside                      // a function that the library does not call; not in [Program.Trace]
	Subtest                      // the callback of s.Run, suite.Subtest or suite.Rows
	PlainSubtest                 // the callback of T.Run
	Helper                       // a function or closure that is called on the spot
	Deferred                     // the call in a defer statement
	Cleanup                      // a function given to Cleanup
	Goroutine                    // the call in a go statement, or a function given to s.Go
	Stored                       // a closure or method value that others may call at any time
)

// A Scope is one run of a function.
type Scope struct {
	Kind     Kind
	Name     string    // of the hook or test method
	Site     ast.Node  // the call, statement or expression that leads here; nil for a hook or test
	Func     ast.Node  // the *ast.FuncDecl or *ast.FuncLit that runs, if known
	Slot     *Slot     // the variable through which Func was called, if any
	Pkg      *Package  // holds the nodes of the scope's events, but Site is in Parent.Pkg
	Parent   *Scope    // nil for a test, and for the hooks of a suite or test
	Instance *Instance // that of the running test or subtest
	Entered  *Event    // the event with which it begins
	Cause    *Event    // for a function given to Cleanup or Go, that call

	result value // something of interest that Func may return
	walk   *walk // if the body of Func is listed here

	// These save going through all the scopes around it.
	depth  int
	body   *Scope   // see [Scope.Body]
	frame  *Scope   // the innermost that is no helper
	owner  *Scope   // the innermost that is neither that nor a deferred call
	own    ast.Node // the code of the hook, test, subtest or cleanup that it is, or helps
	called *Scope   // the innermost whose Site is in that code
	helper *Scope   // the outermost helper that is not part of that code
}

// link makes s a child of parent, which may be nil, and fills in what it inherits.
func (s *Scope) link(parent *Scope) {
	if s.Parent = parent; parent != nil {
		s.Pkg, s.Instance = cmp.Or(s.Pkg, parent.Pkg), cmp.Or(s.Instance, parent.Instance)
		s.depth, s.body, s.frame, s.owner = parent.depth+1, parent.body, parent.frame, parent.owner
		s.own, s.called, s.helper = parent.own, parent.called, parent.helper
	}
	switch s.Kind {
	case Hook, Test, Outside:
		s.body, s.own, s.helper = s, s.Func, nil
	case Subtest:
		s.body, s.own, s.helper = s, s.Site, nil
	case PlainSubtest, Cleanup:
		s.own, s.helper = s.Site, nil
	default:
		s.noteCall()
	}
	if s.Kind != Helper {
		s.frame = s
	}
	if s.Kind != Helper && s.Kind != Deferred {
		s.owner = s
	}
}

func (s *Scope) noteCall() {
	if Contains(s.own, s.Site) {
		s.called = s
	}
	if s.helper == nil && s.Func != nil && !Contains(s.own, s.Func) {
		s.helper = s
	}
}

// Outward yields s and then the scopes around it.
func (s *Scope) Outward() iter.Seq[*Scope] {
	return func(yield func(*Scope) bool) {
		for at := s; at != nil && yield(at); {
			at = at.Parent
		}
	}
}

// Within reports whether s is outer or runs within it.
func (s *Scope) Within(outer *Scope) bool {
	for s != nil && s != outer {
		s = s.Parent
	}
	return s != nil
}

// Body returns the hook, test or subtest callback on whose behalf s runs.
func (s *Scope) Body() *Scope { return s.body }

// In returns the innermost scope of the given kind, which is not Helper, between
// s and its Body.
func (s *Scope) In(kind Kind) *Scope {
	for s = s.frame; s.Kind != kind; s = s.Parent.frame {
		if s.Kind == s.body.Kind {
			return nil
		}
	}
	return s
}

// MaySkip reports whether the function that s lists may skip the test.
func (s *Scope) MaySkip() bool { return s.walk == nil || s.walk.skips }

// AfterBody reports whether s runs in a teardown hook or in a cleanup.
func (s *Scope) AfterBody() bool { return s.InTeardown() || s.In(Cleanup) != nil }

// InTeardown reports whether s runs on behalf of a hook that follows a body.
func (s *Scope) InTeardown() bool { return HookNamed(s.Body().Name).Teardown }

// Functions returns the scopes of the functions that events enter.
func Functions(events []*Event) (scopes []*Scope) {
	for _, e := range events {
		if e.Op == Enter && e.Scope.Func != nil {
			scopes = append(scopes, e.Scope)
		}
	}
	return scopes
}

// Owner returns the innermost of s and the scopes around it that is neither a
// helper nor a deferred call. It says when, and on which goroutine, s runs.
func (s *Scope) Owner() *Scope { return s.owner }
