package model

import (
	"go/ast"
	"iter"
)

// A Kind says how the code of a [Scope] comes to run.
type Kind int

// The kinds. The events of those from Deferred on are listed where the
// function is made, but happen later.
const (
	Hook         Kind = iota + 1 // called by the library
	Test                         // a test method
	Outside                      // a function that the library does not call; not in [Program.Trace]
	Subtest                      // the callback of s.Run or suite.Subtest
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

// ownCode returns the hook, test, subtest or cleanup that s is, or helps.
func (s *Scope) ownCode() ast.Node {
	for ; ; s = s.Parent {
		switch s.Kind {
		case Hook, Test, Outside:
			return s.Func
		case Subtest, PlainSubtest, Cleanup:
			return s.Site
		default:
		}
	}
}

// Body returns the hook, test or subtest callback on whose behalf s runs.
func (s *Scope) Body() *Scope {
	for s.Parent != nil && s.Kind != Hook && s.Kind != Subtest {
		s = s.Parent
	}
	return s
}

// In returns the innermost scope of the given kind between s and its Body.
func (s *Scope) In(kind Kind) *Scope {
	for body := s.Body(); s.Kind != kind; s = s.Parent {
		if s == body {
			return nil
		}
	}
	return s
}

// AfterBody reports whether s runs in a teardown hook or in a cleanup.
func (s *Scope) AfterBody() bool { return s.InTeardown() || s.In(Cleanup) != nil }

// InTeardown reports whether s runs on behalf of a hook that follows a body.
func (s *Scope) InTeardown() bool { return HookNamed(s.Body().Name).Teardown }
