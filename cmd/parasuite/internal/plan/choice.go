package plan

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// A Mode says how the tests of a suite are to run.
type Mode int

// The modes.
const (
	AsIs     Mode = iota // as they would without -parallel
	Isolated             // in parallel, each in a process of its own
	Together             // in parallel, in one process
)

// A Choice is the part of a plan that a run of the tests may change. Its slices
// and maps are replaced and never changed, so a copy can restore it.
type Choice struct {
	Mode Mode
	Why  *Reason // why Mode is not Together, if -parallel was given
	// Untried is a mode that only a run can justify. It is AsIs if there is none.
	Untried    Mode
	CanIsolate bool
	// Exceptions are the tests to add to Serial, unless Mode is AsIs.
	Exceptions []Exception
	// Alone is why a run has kept the suite's entry functions sequential.
	Alone *Reason
	// Slots has the argument of each call of DefaultParallel to add, by the entry
	// function that it goes beside.
	Slots map[*ast.FuncDecl]int
}

// An Exception is a test that stays serial in a parallel suite.
type Exception struct {
	Test    string
	Comment string // for the source
	Reason  *Reason
}

// CommentFor returns the cause in why, as a comment that can follow the name of test.
func CommentFor(test string, why *Reason) string {
	cause, _, _ := strings.Cut(why.Cause(), " (at ") // A line's number would not stay true.
	return strings.TrimPrefix(cause, test+" ")
}

// SetSlots plans a call of DefaultParallel beside entry, or none if n is 0.
func (c *Choice) SetSlots(entry *ast.FuncDecl, n int) {
	slots := map[*ast.FuncDecl]int{entry: n}
	for other, m := range c.Slots {
		if other != entry {
			slots[other] = m
		}
	}
	maps.DeleteFunc(slots, func(_ *ast.FuncDecl, n int) bool { return n == 0 })
	c.Slots = slots
}

// Parallelism is what -parallel adds to the plan for a suite.
type Parallelism struct {
	Choice
	// HasOrder says that a test is seen to rely on an earlier one.
	HasOrder bool
	// Rivals lists sets of tests that may use one port, file or database.
	Rivals [][]string
	// MayHold is a doubt against an entry function that [EntryFunc.PausesLast]. A run
	// may clear it, since a later test hangs or fails if it needs what the suite holds.
	MayHold *Reason

	// These are the edits that go with the modes.
	defers          []Defer
	pauses, setenvs []*ast.CallExpr // the calls s.T() before Parallel, and before Setenv or Chdir

	entryFuncs           []*EntryFunc
	alone, aloneIsolated *Reason // what reading has against parallel entry functions
	aloneWithSerial      *Reason // and against one that [EntryFunc.PausesLast]
	takesDirective       bool
}

// IsParallel reports whether s has Options.Parallel, once the plan is carried out.
func (s *Suite) IsParallel() bool { return s.Parallel || s.Mode != AsIs }

// IsIsolated is the same for Options.Isolate.
func (s *Suite) IsIsolated() bool { return s.Isolate || s.Mode == Isolated }

// IsOrdered is the same for Options.Ordered.
func (s *Suite) IsOrdered() bool { return s.Ordered && s.Mode == AsIs }

// NewlySerial returns the tests that the plan adds to Options.Serial, in name order.
func (s *Suite) NewlySerial() []Exception {
	if s.Mode == AsIs {
		return nil
	}
	return slices.SortedFunc(slices.Values(s.Exceptions), func(a, b Exception) int { return strings.Compare(a.Test, b.Test) })
}

// AllDefers returns the defer statements that become cleanups.
func (s *Suite) AllDefers() []Defer {
	if s.Mode == AsIs {
		return s.Defers
	}
	return slices.Concat(s.Defers, s.defers)
}

// Shortcuts returns the calls s.T() that go, so that the library's own method is called.
func (s *Suite) Shortcuts() []*ast.CallExpr {
	switch s.Mode {
	case Together:
		return s.pauses
	case Isolated:
		return slices.Concat(s.pauses, s.setenvs)
	}
	return nil
}

// An EntryFunc is a test function that runs suites, and could call t.Parallel().
type EntryFunc struct {
	Decl *ast.FuncDecl
	T    *types.Var

	suites       []*Suite // all that it runs
	obstacle     *Reason  // in the function itself
	canPauseLast bool     // its last statement calls Run on its own T, and it leaves nothing for later
}

// PausesLast reports whether the call of Parallel must be the last statement of
// fn, and not the first. Serial tests have run by then, with no other test beside
// them, and the parallel ones are still paused.
func (fn *EntryFunc) PausesLast() bool { return slices.ContainsFunc(fn.suites, (*Suite).hasSerial) }

func (s *Suite) hasSerial() bool { return s.IsParallel() && len(s.Serial)+len(s.NewlySerial()) > 0 }

// whyNot returns why fn stays sequential, or nil.
func (fn *EntryFunc) whyNot() *Reason {
	if fn.obstacle != nil {
		return fn.obstacle
	}
	return firstReason(fn.suites, func(s *Suite) *Reason {
		switch {
		case s.family.Left != nil:
			return because(fn.Decl.Name.Pos(), "%s also runs %s, which is left; migrate that first", fn.Decl.Name, s.Name())
		case s.Alone != nil:
			return s.Alone
		case s.hasSerial() && (len(fn.suites) > 1 || !fn.canPauseLast):
			return because(s.Obj.Pos(), "the serial tests of %s would run beside other suites; give it a test function of its own that only calls suite.Run", s.Name())
		case s.hasSerial() && cmp.Or(s.aloneWithSerial, s.MayHold) != nil:
			return cmp.Or(s.aloneWithSerial, s.MayHold)
		case s.IsIsolated():
			return s.aloneIsolated
		}
		return s.alone
	})
}

// EntryFuncs returns the entry functions of s that the plan makes parallel.
func (s *Suite) EntryFuncs() []*EntryFunc {
	return slices.DeleteFunc(slices.Clone(s.entryFuncs), func(fn *EntryFunc) bool { return fn.whyNot() != nil })
}

// NeedsIsolationToBeBeside reports whether the plan runs s beside other suites,
// and could not if its tests shared their process.
func (s *Suite) NeedsIsolationToBeBeside() bool { return len(s.EntryFuncs()) > 0 && s.alone != nil }

// WhyAlone returns why an entry function of s stays sequential, or nil.
func (s *Suite) WhyAlone() *Reason { return firstReason(s.entryFuncs, (*EntryFunc).whyNot) }

// Snapshot returns a function that puts the choices back as they are now, and
// with them which families are left.
func Snapshot(families []*Family) (restore func()) {
	left, choices := map[*Family]*Reason{}, map[*Suite]Choice{}
	for _, f := range families {
		left[f] = f.Left
		for _, s := range f.Suites {
			choices[s] = s.Choice
		}
	}
	return func() {
		for f, reason := range left {
			f.Left = reason
		}
		for s, choice := range choices {
			s.Choice = choice
		}
	}
}
