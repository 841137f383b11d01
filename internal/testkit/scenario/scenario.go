// Package scenario describes suites as data, runs them for real in a child
// process, and compares what happens with an oracle of the lifecycle.
package scenario

// A Batch is one run of a test binary. Its scenarios run at the same time and
// share [LimitSizes].
type Batch struct {
	Scenarios []Scenario
	Mode      Mode
	Basic     bool   // the suites embed Basic, and not Suite
	Parallel  int    // -parallel
	Procs     int    // GOMAXPROCS
	Run, Skip string // for the methods' level of -run and -skip
	Keep      string // TESTIFY_M
	Drop      string // -testify.x
	Shuffle   bool   // -shuffle=1
}

// A Mode is a way to print the results.
type Mode string

// The modes.
const (
	Plain   Mode = "plain"
	Verbose Mode = "verbose"
	JSON    Mode = "json"
)

// A Scenario is one call of suite.Run.
type Scenario struct {
	Hooks         Hooks            `json:",omitempty"`
	Suite         Level            `json:",omitempty"`
	Tests         map[string]Level `json:",omitempty"` // those of [Methods] and [Rows] that do something
	ParallelEntry bool             `json:",omitempty"`
	Parallel      bool             `json:",omitempty"`
	Serial        []string         `json:",omitempty"`
	Inherit       bool             `json:",omitempty"`
	TearDownFirst bool             `json:",omitempty"`
	Isolate       bool             `json:",omitempty"` // with no Serial method, and no Run in the suite's own hooks
	Ordered       bool             `json:",omitempty"`
	Timeout       bool             `json:",omitempty"` // one that is never reached
	Abandon       bool             `json:",omitempty"` // an AbandonAfter that is never reached
	Hangs         bool             `json:",omitempty"` // a step may hang, so AbandonAfter is short
	Interrupt     bool             `json:",omitempty"` // HandleInterrupt, with no signal
	Contexts      bool             `json:",omitempty"` // every event looks at the context
}

// Hooks says which hooks a suite has.
type Hooks int

// The sets of hooks.
const (
	AllHooks Hooks = iota
	SetupHooks
	TeardownHooks
	NoHooks
)

// Methods are the tests of every suite.
var Methods = []string{"TestA", "TestB", "TestC", Table}

// Table is the method that returns Rows.
const Table = "TestT"

// Rows are the rows of Table.
var Rows = []string{"row1", "row2"}

// LimitSizes are the sizes of the limits, in the order of their creation.
var LimitSizes = []int{2, 1, 3}

// A Level has the steps of a suite, test or subtest, by the name of the hook
// that takes them, or "Body".
type Level map[string][]Step

// A Step is one thing that a hook, body or cleanup does.
type Step struct {
	Op     Op
	Steps  []Step `json:",omitempty"` // for Cleanup; for Go, at most one fault
	Sub    Level  `json:",omitempty"` // for Run
	Limits []int  `json:",omitempty"` // for Acquire
}

// An Op is a kind of step.
type Op string

// The steps that are named after what they call.
const (
	Error       Op = "Error"
	Fatal       Op = "Fatal"
	Skip        Op = "Skip"
	Panic       Op = "Panic"
	Goexit      Op = "Goexit"
	Parallel    Op = "Parallel"
	RawParallel Op = "T().Parallel"
	Cleanup     Op = "Cleanup"
	Run         Op = "Run"
	Acquire     Op = "Acquire"
	Go          Op = "Go"
)

// Hang blocks for good. If need be it first cancels the test, through Go.
const Hang Op = "Hang"

// These steps end the process of an isolated test.
const (
	Exit Op = "Exit"
	Kill Op = "Kill"
)

// These steps are for [CheckInterrupted]. Await returns soon after Ctrl-C, and
// Stuck never does.
const (
	Await Op = "Await"
	Stuck Op = "Stuck"
)

// Faults are the ways in which a step can go wrong at once.
var Faults = []Op{Error, Fatal, Skip, Panic, Goexit}

// An Event is the start or the return of a hook, body or cleanup.
type Event struct {
	Place     string
	Failed    bool   `json:",omitempty"`
	Cancelled bool   `json:",omitempty"`
	Below     int    `json:",omitempty"` // how many events the level's subtests have had
	Instance  string `json:",omitempty"` // the test that last wrote to the instance, if another
}

// An Entry is a line of the file "journal", which the child writes as it goes.
type Entry struct {
	Test string
	Event
	Violation string `json:",omitempty"` // of a limit, or leaked goroutines
	End       bool   `json:",omitempty"` // the tests have ended
}

// A Record is what the child process saw from within.
type Record struct {
	Journal    []Entry
	Events     map[string][]Event // by test name
	Violations []string
	Ended      bool
}
