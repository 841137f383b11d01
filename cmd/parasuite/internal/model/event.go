package model

import (
	"go/ast"
	"go/types"
)

// An Op is what an [Event] does.
type Op int

// The operations. Those up to Mutate are on the event's Var.
const (
	Read     Op = iota + 1 // s.f
	Write                  // s.f = x
	Update                 // s.f.x = y, where f is a struct or an array
	Borrow                 // &s.f, or s.f.M() where M needs the address of f
	Mutate                 // s.f.x = y, s.f[k] = y or delete(s.f, k), where f is a reference
	Call                   // a call that is not followed
	Follow                 // a call of a declared function that is followed; its Scope comes next
	Hand                   // a T, assertions, G or a Var's value goes to a Call, or into a composite literal
	Escape                 // the instance goes where it cannot be followed, or is overwritten
	Enter                  // the event's Scope begins
	Overflow               // the trace was given up at this call, for its length; it lists only this and an Escape
	Select                 // the assertions that Instance embeds are selected, as in s.Equal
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
	Value  ast.Expr    // for Write, what is assigned, if it is one expression; for Hand, the argument

	// Instance is the instance that the event goes through, if any. It differs
	// from Scope.Instance if the code calls Parent, as ViaParent then says, or
	// captured another instance.
	Instance  *Instance
	ViaParent bool

	Index  int // in the trace
	Test   *T  // the test that runs it
	Target *T  // the test whose instance or T it goes through, if any

	Scope    *Scope
	Block    *Block
	Locked   bool // a mutex is held, or a sync.Once is running
	Parallel bool // by now the test, or a subtest around the event, is parallel
	Repeated bool // it belongs to the summary of a helper that has been listed in full before
}

// ReadsField reports whether e depends on the value that a field's own memory holds.
func (e *Event) ReadsField() bool {
	return e.On == OnField && (e.Op == Read || e.Op == Update || e.Op == Borrow)
}

// WritesField reports whether e may change a field's own memory.
func (e *Event) WritesField() bool {
	return e.On == OnField && (e.Op == Write || e.Op == Update || e.Op == Borrow)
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

// LibraryMethod is like Method, but only for the methods of the library and of
// testing.T: a base in another package may have its own.
func (e *Event) LibraryMethod(targets ...Target) string {
	if name := e.Method(targets...); name != "" && IsLibrary(e.Callee) {
		return name
	}
	return ""
}

// Operand returns the expression through which e, a Call or a Hand, reaches its target.
func (e *Event) Operand() ast.Expr {
	if e.Op == Hand {
		return e.Value
	}
	return Receiver(e.Node)
}

// Helper returns the outermost helper that e is in, or nil if e is in the code
// of the hook, test, subtest or cleanup itself.
func (e *Event) Helper() *Scope {
	if Contains(e.Scope.own, e.Node) {
		return nil
	}
	return e.Scope.called
}

// Site returns the node of e or, if that is in a helper, what leads to it.
func (e *Event) Site() ast.Node {
	if helper := e.Helper(); helper != nil {
		return helper.Site
	}
	return e.Node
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
