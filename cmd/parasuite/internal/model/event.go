package model

import (
	"go/ast"
	"go/types"
	"iter"
)

// An Op is what an [Event] does.
type Op int

// The operations. Those up to Mutate are on the event's Var.
const (
	Read   Op = iota + 1 // s.f
	Write                // s.f = x
	Update               // s.f.x = y, where f is a struct or an array
	Borrow               // &s.f, or s.f.M() where M needs the address of f
	Mutate               // s.f.x = y, s.f[k] = y or delete(s.f, k), where f is a reference
	Call                 // a call that is not followed
	Follow               // a call of a declared function that is followed; its Scope comes next
	Hand                 // a T, assertions, G or a Var's value goes to a Call, or into a composite literal
	Escape               // the instance goes where it cannot be followed, or is overwritten
	Enter                // the event's Scope begins
	Select               // the assertions that Instance embeds are selected, as in s.Equal
)

// A Target says what an event's variable belongs to, or what its method is
// called on.
type Target int

// The targets.
const (
	OnNothing    Target = iota // a plain function, or a value of no interest
	OnField                    // a field of Instance
	OnGlobals                  // a field of G; all of G if Var is nil
	OnPackage                  // a package variable
	OnParam                    // a receiver or parameter; only in [Program.TraceFunc]
	OnSuite                    // Instance itself: a method of the library, such as T or Parallel
	OnAssertions               // Instance's assertions: s.Equal, s.Require().Equal
	OnT                        // Instance's T
	OnPlainT                   // the T of a plain subtest below Instance
)

// An Event is one thing that a suite does.
type Event struct {
	Op     Op
	On     Target
	Var    *types.Var  // for OnField, OnGlobals and OnPackage
	Callee *types.Func // the function called or handed something, or the method that borrows; may be nil
	Node   ast.Node    // the expression; for Call, Follow and Hand, the call or what stands for it
	From   *types.Var  // for Write, the variable through which Value was reached, if any
	Value  ast.Expr    // for Write, what is assigned, if it is one expression; for Hand, the argument

	// Instance is the instance that the event goes through, if any. It differs
	// from Scope.Instance if the code calls Parent, as ViaParent then says, or
	// captured another instance.
	Instance  *Instance
	ViaParent bool

	Scope    *Scope
	Block    *Block
	Locked   bool // a mutex is held, or a sync.Once is running
	Once     bool // a sync.Once is running
	Parallel bool // by now the test, or a subtest around the event, is parallel
}

// Method returns the name of the method that e calls on one of the targets,
// or "" if e does something else.
func (e *Event) Method(targets ...Target) string {
	for _, on := range targets {
		if e.Op == Call && e.On == on && e.Callee != nil {
			return e.Callee.Name()
		}
	}
	return ""
}

// A Level is a depth in the tree of tests.
type Level int

// The levels. Subtests of subtests are at SubtestLevel too.
const (
	SuiteLevel Level = iota
	TestLevel
	SubtestLevel
)

// An Instance is the copy of a suite's struct that one test or subtest has.
// For a testify suite, it is the copy that it would have.
type Instance struct {
	Level  Level
	Parent *Instance // nil at suite level
	Test   string    // the name of the test method; "" at suite level
	Block  *Block    // holds all of the instance's events
}

// Within reports whether i is outer or one of its descendants.
func (i *Instance) Within(outer *Instance) bool {
	for i != nil && i != outer {
		i = i.Parent
	}
	return i != nil
}

// A Block is code that may be passed over or, if it is a loop, repeated. An
// event has happened by the time of every later event within its block.
type Block struct {
	Parent *Block
	Loop   bool
}

// Within reports whether b is outer or is nested in it.
func (b *Block) Within(outer *Block) bool {
	for b != nil && b != outer {
		b = b.Parent
	}
	return b != nil
}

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

// InTeardown reports whether s runs on behalf of a hook that follows a body.
func (s *Scope) InTeardown() bool { return HookNamed(s.Body().Name).Teardown }
