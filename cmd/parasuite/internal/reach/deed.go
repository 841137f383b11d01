// Package reach says what code may do that another test could notice.
//
// An [Index] scans each function once, for the functions that it names and for
// its deeds: the variables that it uses, and what it does to the process, to
// files, ports and databases. A [Graph] joins the functions that some tests may
// run, and finds the [Route] from each of those tests to a deed.
//
// The reading is blunt on purpose. It follows a value through local variables
// and parameters only. A value that goes anywhere else is merely [Handed] on,
// and it is left to a run of the tests to show whether that does harm. Other
// modules are not read, so their functions are judged by name, in guess.go.
package reach

import (
	"go/token"
	"go/types"
)

// A Deed is something that code does, and that another test may notice.
type Deed struct {
	Kind   Kind
	Target Target
	Access Access     // for the kinds that begin with Use
	Key    string     // for UseEnv, the name of the variable if that is constant
	Var    *types.Var // for UseField and UseGlobal; nil for the whole of G
	// Whole says that the field is reached through G or Parent, so that tests
	// have the field itself in common, and not a copy each.
	Whole bool
	// Passed says that the variable is only put into a literal, or is an argument
	// of a function that is not test code.
	Passed bool

	site
	usage *usage // from which Access follows, once a graph needs it
}

// A Target identifies what a deed is done to: a variable, a fixed path, or the
// environment. For other deeds it names the function that is called.
type Target struct {
	Name     string
	declared token.Pos // Objects would not do, as a package is checked with and without its tests.
}

// A Kind is a kind of [Deed].
type Kind int

// The kinds.
const (
	UseField  Kind = iota + 1 // uses a field of a suite, or of its G
	UseGlobal                 // uses a package variable
	UseEnv                    // reads or changes the environment
	UseFile                   // reads or changes the file at a fixed path

	ChangeProcess    // changes the working directory, sets up a whole package, or sends a signal
	NeedSequence     // calls a function that Go refuses in a parallel test, such as T.Setenv
	MeasureProcess   // counts goroutines or memory
	UseDefaultClient // sends a request through the default HTTP client
	Pause            // calls Parallel on a T
	AddCleanup       // calls Cleanup on a T
	RunSuite         // calls either library's Run
	Background       // starts a goroutine or a timer, in test code
	Serve            // starts a server, on any port
	Post             // names an HTTP method that changes things, in test code

	FixedPort    // listens on a constant port, or connects to one
	UnknownPort  // listens on an address that is not constant
	WriteFile    // changes a file whose path is not constant; the target names its constant start
	MakeTemp     // makes a temporary file or directory
	Command      // runs another program
	Database     // connects to a database, or uses a connection
	FakeDatabase // names a database in memory, or makes a mock of one, in test code
)

// An Access says how much a use may do to a variable, or to what that refers to.
type Access int

// The accesses, from the weakest.
const (
	Looked   Access = iota // only plain data is read from it
	Asked                  // it has a method of another module called, whose name sounds harmless
	Handed                 // it goes where it is not followed
	Changed                // a part of it is written, or it is updated as by ++
	Assigned               // it gets a new value
)

// A Mode says how a call or a deed stands in its function.
type Mode int

// The modes, which combine.
const (
	// Unsure code is only named, and may never run: a function value or a call
	// through an interface in the code under test, or a literal there.
	Unsure      Mode = 1 << iota
	Conditional      // in a branch of an if, a switch or a select
	Deep             // in the code under test, and not in test code
	Late             // in test code, and deferred, in a cleanup, or after the call of Run
	Nested           // a hook or a test of a suite that the function runs
)

// A site is a place in a function.
type site struct {
	in   *Func
	pos  token.Pos
	mode Mode
}

// Pos returns the position of the code that does the deed.
func (d *Deed) Pos() token.Pos { return d.pos }

// In returns the function that does the deed.
func (d *Deed) In() *Func { return d.in }

// InTestCode reports whether the deed is in a test or one of its helpers.
func (d *Deed) InTestCode() bool { return d.mode&Deep == 0 }

// Changes reports whether d surely changes its target.
func (d *Deed) Changes() bool { return d.Access >= Changed }
