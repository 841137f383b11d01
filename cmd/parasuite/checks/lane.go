package checks

import (
	"go/ast"
	"iter"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// This file finds out which tests can run at the same time, across the suites of a package.

// A lane is a test that runs at the same time as the other lanes of its group.
type lane struct {
	group *model.T // the parent, or nil for the package's parallel test functions
	rows  bool     // the group is instead the rows that it stands for
	test  *model.T // nil for a test function
	name  string   // of the test function
}

// lanesOf yields the lanes that e is in, from the innermost outwards.
func (p *pass) lanesOf(r *model.Run, e *model.Event) iter.Seq[lane] {
	return func(yield func(lane) bool) {
		for t := e.Test; t.Parent != nil; t = t.Parent {
			l := lane{group: t.Parent, test: t}
			if !outlastsParent(t) {
				l.group, l.rows = t, true
			}
			if (t.ByOption || t.Pause != nil && e.Follows(t.Pause)) && !yield(l) {
				return
			}
		}
		fn, method := p.testFuncOf(r.Suite), e.Test.Nearest((*model.T).IsMethod)
		hasPaused := fn.pausesFirst || fn.pausesLast && method != nil && e.ParallelBelow(r.Tests[0]) == method
		if hasPaused && !p.isIsolated(r, e.Test) {
			yield(lane{name: fn.name})
		}
	}
}

// lanesBelow yields those of the lanes of e that are below top.
func (p *pass) lanesBelow(top *model.T, r *model.Run, e *model.Event) iter.Seq[lane] {
	return func(yield func(lane) bool) {
		for l := range p.lanesOf(r, e) {
			if l.test == nil || l.test == top || !l.test.Within(top) || !yield(l) {
				return
			}
		}
	}
}

// A testFunc is the top-level test that runs a suite.
type testFunc struct {
	name        string
	pausesFirst bool // so all of the suite runs beside other top-level tests
	pausesLast  bool // so only its parallel methods do
}

// testFuncOf returns the zero testFunc unless s is always run by a test that calls Parallel.
func (p *pass) testFuncOf(s *model.Suite) testFunc {
	fn, known := p.testFuncs[s]
	if known || len(s.Entries) == 0 {
		return fn
	}
	if decl, ok := s.Entries[0].Stack[1].(*ast.FuncDecl); ok && isTest(decl) && p.callsParallel(decl.Body.List) {
		fn = testFunc{name: decl.Name.Name, pausesFirst: p.isParallelTest(decl) && p.parallelEntry(s) != ""}
		fn.pausesLast = len(s.Entries) == 1 && function(p.cursor(s.Entries[0].Call)).Node() == decl
	}
	p.testFuncs[s] = fn
	return fn
}

func isTest(decl *ast.FuncDecl) bool { return decl.Recv == nil && model.IsTestName(decl.Name.Name) }

func (p *pass) isParallelTest(decl *ast.FuncDecl) bool {
	return isTest(decl) && p.isParallelFunc(p.cursor(decl))
}

// A usage records which lanes use which things, so that a test that uses one at
// the same time as another can be found without comparing all pairs.
type usage[Thing comparable] map[usageKey[Thing]][]user

type usageKey[Thing comparable] struct {
	group *model.T
	rows  bool
	thing Thing
}

// A user is a lane, and how a message names the test in it that uses a thing.
type user struct {
	lane
	title string
}

// add keeps two different lanes of each group, since one of them is not the lane that asks.
func (u usage[Thing]) add(thing Thing, l lane, title string) {
	key := usageKey[Thing]{l.group, l.rows, thing}
	if users := u[key]; len(users) == 0 || len(users) == 1 && users[0].lane != l {
		u[key] = append(users, user{l, title})
	}
}

// beside returns the title of a test that uses thing beside one of lanes, or "".
func (u usage[Thing]) beside(thing Thing, lanes iter.Seq[lane]) string {
	for l := range lanes {
		for _, other := range u[usageKey[Thing]{l.group, l.rows, thing}] {
			if other.lane != l || l.test != nil && repeats(l.test) {
				return other.title
			}
		}
	}
	return ""
}

// titleOf names the method that e belongs to, or else its suite.
func titleOf(r *model.Run, e *model.Event) string {
	if method := e.Test.Nearest((*model.T).IsMethod); method != nil {
		return r.Suite.Name() + "." + method.Instance.Test
	}
	return r.Suite.Name()
}

// repeats reports whether t stands for several tests: rows, or subtests that a loop starts.
func repeats(t *model.T) bool {
	if t.Start == nil || len(t.Events) == 0 {
		return false
	}
	outer := t.Caller.Body().Entered.Block
	for b := t.Events[0].Block; b != nil && b != outer; b = b.Parent {
		if b.Loop {
			return true
		}
	}
	return false
}
