// Package timeline works out what each test of a run did, and when.
//
// It has three sources. The events of go test say when tests start, pause,
// resume and end. The library's spans say which hook was running, and which
// limits were held. Samples say how much CPU time the whole process used.
package timeline

import (
	"cmp"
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

	Kind   string // "suite", "test", "table" or "subtest", if the library ran it; a row is a "test"
	Suites []Span // of the library's suites that it ran
	Holds  bool   // it took a limit
	// Isolated says that it ran in a process of its own. The hooks of its suite that
	// ran there are among its steps.
	Isolated bool
	// Concurrent says that it ran subtests from several goroutines at once. Its
	// steps then count some of them as its own work.
	Concurrent bool

	begun int64 // the earliest sign of it: go test notes its start a little late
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
	Queue      // for a limit, and an Acquire follows; or for a slot of another process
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

	Size    int    `json:",omitempty"` // of a limit
	Process string `json:",omitempty"` // the isolated test whose process wrote the span

	// These are a suite's options, and the -parallel that was in force.
	Parallel, Isolate, Ordered, Synctest bool     `json:",omitempty"`
	Serial                               []string `json:",omitempty"`
	Slots                                int      `json:",omitempty"`
}

// owner returns the name of the test whose time s is a part of. An isolated test's
// process also runs the levels above that test, but does so for it alone.
func (s Span) owner() string {
	if s.Process == "" || strings.HasPrefix(s.Test, s.Process+"/") {
		return s.Test
	}
	return s.Process
}

// New returns the root of a run's tests.
func New(run *gotest.Run, spans []Span) *Test {
	byTest := map[string][]Span{}
	for _, s := range spans {
		byTest[s.owner()] = append(byTest[s.owner()], s)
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
	t := &Test{Test: source, Parent: parent, begun: source.Start.UnixNano()}
	for _, child := range source.Children {
		t.Children = append(t.Children, newTest(child, t, spans))
	}
	for _, s := range spans[t.Name] {
		t.note(s)
	}
	slices.SortStableFunc(t.Suites, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	newScript(t, spans[t.Name]).write()
	return t
}

// note takes from s what it says about t as a whole.
func (t *Test) note(s Span) {
	t.Holds, t.Isolated = t.Holds || s.Phase == "hold", t.Isolated || s.Process != "" && s.Process == t.Name
	if s.Test != t.Name {
		return
	}
	t.begun = min(t.begun, s.Start)
	if s.Phase == "suite" {
		t.Suites = append(t.Suites, s)
	}
	if t.Kind == "" || t.Kind == "suite" {
		t.Kind = s.Kind
	}
}

// Suite returns the span of the suite that t is a method of. Its parent must have run
// one, and may have run several: then it is the last that began before t did.
func (t *Test) Suite() Span {
	suites := t.Parent.Suites
	i, _ := slices.BinarySearchFunc(suites, t.begun, func(s Span, at int64) int { return cmp.Compare(s.Start, at) })
	return suites[max(i-1, 0)]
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
