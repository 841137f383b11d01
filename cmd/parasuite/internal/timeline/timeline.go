// Package timeline works out what each test of a run did, and when.
//
// It has three sources. The events of go test say when tests start, pause,
// resume and end. The library's spans say which hook was running, and which
// limits were held. Samples say how much CPU time the whole process used.
package timeline

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// A Test is a test with its steps. The root, which has no name, is the test binary.
type Test struct {
	*gotest.Test
	Parent   *Test
	Children []*Test
	Steps    []Step

	Kind   string // "suite", "test" or "subtest", if the library ran it
	Suites []Span // of the library's suites that it ran
	Holds  bool   // it took a limit
	// Concurrent says that it ran subtests from several goroutines at once. Its
	// steps then count some of them as its own work.
	Concurrent bool
}

// A Step is one thing that a test did. Each starts where the last has ended.
type Step struct {
	Op         Op
	Start, End time.Time

	Phase Phase         // of Work
	Name  string        // of the hook, fixture or limit
	CPU   time.Duration // of Work
	Size  int           // of the limit
	Child *Test         // of Run
}

// An Op is a kind of step. Only Work takes time of its own; the rest take as
// long as other tests make them.
type Op int

// The ops.
const (
	Work    Op = iota
	Run        // a subtest, until it ends or pauses
	Pause      // in Parallel, until the parent's body is over and a slot is free
	Join       // the subtests that paused
	Queue      // for a limit; an Acquire follows
	Acquire    // a unit of a limit
	Release    // that unit
)

// A Phase is a part of a test's life.
type Phase string

// The phases.
const (
	Waiting  Phase = "waiting"
	Setup    Phase = "setup"
	Body     Phase = "body"
	Teardown Phase = "teardown"
	Subtests Phase = "subtests"
)

// SpansVar is the variable that names the file to which the library appends spans.
const SpansVar = "PARASUITE_PROFILE"

// A Span is a stretch of a test's life, as the library records it.
type Span struct {
	Test, Kind  string
	Phase, Name string
	Start, End  int64 // in nanoseconds since 1970

	Size     int      `json:",omitempty"` // of a limit
	Parallel bool     `json:",omitempty"` // of a suite's options
	Serial   []string `json:",omitempty"`
}

// New returns the root of a run's tests.
func New(run *gotest.Run, spans []Span) *Test {
	byTest := map[string][]Span{}
	for _, s := range spans {
		byTest[s.Test] = append(byTest[s.Test], s)
	}
	binary := &gotest.Test{Start: run.Start, End: run.End}
	for _, t := range run.Tests {
		if t.Parent == nil {
			binary.Children = append(binary.Children, t)
		}
	}
	root := newTest(binary, nil, byTest)
	shareCPU(root, run.Samples)
	return root
}

func newTest(source *gotest.Test, parent *Test, spans map[string][]Span) *Test {
	t := &Test{Test: source, Parent: parent}
	for _, child := range source.Children {
		t.Children = append(t.Children, newTest(child, t, spans))
	}
	for _, s := range spans[t.Name] {
		if s.Phase == "suite" {
			t.Suites = append(t.Suites, s)
		}
		t.Holds = t.Holds || s.Phase == "hold"
		if t.Kind == "" || t.Kind == "suite" {
			t.Kind = s.Kind
		}
	}
	newScript(t, spans[t.Name]).write()
	return t
}

// All yields t and the tests below it, each before its children.
func (t *Test) All() iter.Seq[*Test] {
	return func(yield func(*Test) bool) { t.walk(yield) }
}

func (t *Test) walk(yield func(*Test) bool) bool {
	return yield(t) && !slices.ContainsFunc(t.Children, func(c *Test) bool { return !c.walk(yield) })
}

// OwnName returns the name of t without its parent's.
func (t *Test) OwnName() string {
	if t.Parent == nil {
		return ""
	}
	return strings.TrimPrefix(t.Name, t.Parent.Name+"/")
}

// Active returns how long t took, subtests included, apart from its pause.
func (t *Test) Active() time.Duration {
	return t.Time(func(s Step) bool { return s.Op != Pause })
}

// In returns how long t spent in a phase.
func (t *Test) In(phase Phase) time.Duration {
	return t.Time(func(s Step) bool { return s.Phase == phase })
}

// Time adds up the steps of t that match.
func (t *Test) Time(match func(Step) bool) (d time.Duration) {
	for _, s := range t.Steps {
		if match(s) {
			d += s.Duration()
		}
	}
	return d
}

// Duration returns how long the step took.
func (s Step) Duration() time.Duration { return s.End.Sub(s.Start) }
