// Package plan decides which suites can move from testify without a change in
// what they do, what each needs for that, and which can then run in parallel.
package plan

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/sharing"
)

// A Family is suites that are tied together by their bases. They all move, or
// none does.
type Family struct {
	Suites []*Suite
	Left   *Reason // why it is left untouched, or nil

	Shared   []Field       // the fields of which there is only one
	Subtests []Subtest     // the calls of Run whose callbacks take an instance
	Threaded []*model.Slot // the closures that are passed the instance

	Cores   []model.Mention // the expressions that are its testify Suite, or point to it
	Helpers []Helper        // the parameters that are given those

	ownBasic *Suite // one of its suites that has a field or method called Basic
	needs    []need
	traced   map[ast.Node]bool // built by isTraced
}

// A Suite is the plan for one suite.
type Suite struct {
	*model.Suite
	IsBase bool // another suite embeds it

	// These are its options, as they are before the [Choice] of -parallel.
	Inherit, TearDownFirst, Ordered, Parallel, Isolate bool
	Serial                                             []string
	// OrderMark is the comment that marks an Ordered from an earlier run, or nil.
	OrderMark *ast.Comment

	Defers []Defer // those that become cleanups
	Parallelism

	family *Family
	trace  []*model.Event
}

// A Field is a field of a suite's struct.
type Field struct {
	Var   *types.Var
	Owner *Suite
	// Makers is set if a shared field does not move to G, but becomes a pointer.
	// These expressions make the suite's values, and must set that pointer.
	Makers []ast.Expr
}

// A Reason says what stands in the way, and what the user can do about it.
type Reason struct {
	Pos   token.Pos
	Text  string
	Suite *Suite // the suite that it is about; nil for the whole family
	Seen  string // what a run of the tests has shown, if that is the cause
}

// Cause returns the text of r without the remedy.
func (r *Reason) Cause() string {
	cause, _, _ := strings.Cut(r.Text, "; ")
	return cause
}

func because(pos token.Pos, format string, args ...any) *Reason {
	return &Reason{Pos: pos, Text: fmt.Sprintf(format, args...)}
}

// Moves reports whether f is testify's now, and is not left.
func (f *Family) Moves() bool { return f.Left == nil && f.Suites[0].Library == model.Testify }

// Decide returns a plan for every family that has a suite in the packages that
// ws matched. With parallel, it also plans to run their tests in parallel.
func Decide(ws *load.Workspace, parallel bool) ([]*Family, error) {
	p := &codebase{Program: ws.Program, ws: ws, facts: facts.New(ws.Program)}
	if err := (unloadedUses{p}).findUnloadedUses(); err != nil {
		return nil, err
	}
	var reader *sharing.Reader
	if parallel {
		reader = sharing.NewReader(ws.Fset, ws.Program, p.facts)
	}
	families := slices.DeleteFunc(group(p.Suites), p.unmatched)
	for _, f := range families {
		if f.Moves() {
			f.Left = f.migrate(p)
		}
		for _, s := range f.Suites {
			if p.readOptions(s); parallel && f.Left == nil && len(s.Entries) > 0 {
				planParallel(p, s, reader)
			}
			s.trace = nil
		}
	}
	coreUses{p}.tieHelpers(families)
	Settle(families)
	if parallel {
		planEntryFuncs(p, families)
	}
	return families, nil
}

// readOptions gives s the options that it has, if it has moved already.
func (p *codebase) readOptions(s *Suite) {
	if s.Library == model.Parasuite {
		have := p.Options(s.Suite)
		s.Inherit, s.Parallel, s.Isolate, s.Serial = have.Inherit, have.Parallel, have.Isolate, have.Serial
		s.TearDownFirst, s.Ordered, s.OrderMark = have.TearDownFirst, have.Ordered, p.orderMark(have)
	}
}

// migrate fills in what f needs in order to move, or says why it cannot.
func (f *Family) migrate(p *codebase) *Reason {
	decls, calls, core, ends, state := declarations{p}, callbacks{p}, coreUses{p}, teardowns{p}, fields{p}
	if reason := f.firstReason(
		decls.checkAllEditable, decls.checkDeclaration, calls.checkUses, decls.checkMethods, decls.checkEntries, // its source
		escapes{p}.checkEscapes, core.checkBinding, calls.checkSubtests, // where its instance goes
		ends.planTeardown, ends.planReuse, // the order of teardown
		state.planFields, sharedBases{p}.checkSharedBase, calls.checkStored, calls.planClosures, // its fields
	); reason != nil {
		return reason
	}
	f.ownBasic = f.withOwnBasic()
	names := memberNames{p}
	return f.firstReason(decls.checkRun, core.planCore, core.checkTestingSuite, names.checkShadows, names.checkInterfaces, state.planOrder)
}

// firstReason puts each suite of f through each check in turn, until one fails.
func (f *Family) firstReason(checks ...func(*Suite) *Reason) *Reason {
	for _, check := range checks {
		for _, s := range f.Suites {
			if reason := check(s); reason != nil {
				reason.Suite = s
				return reason
			}
		}
	}
	return nil
}

// firstReason returns the first reason that check gives for an element of list.
func firstReason[E any](list []E, check func(E) *Reason) *Reason {
	for _, e := range list {
		if reason := check(e); reason != nil {
			return reason
		}
	}
	return nil
}

func appendNew[E comparable](list []E, e E) []E {
	if slices.Contains(list, e) {
		return list
	}
	return append(list, e)
}
