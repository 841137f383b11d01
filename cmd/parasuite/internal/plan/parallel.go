package plan

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// Parallelism is the part of a suite's plan that says how its tests overlap.
type Parallelism struct {
	Parallel   bool
	Serial     []string
	Exceptions []Exception // why each test is in Serial
	Sequential *Reason     // why it is not parallel, if that was asked for
	PerTest    []PerTestField
	Pauses     []Pause // those that become s.Parallel()

	// Alone says why an entry function gets no t.Parallel(), if that was asked for.
	Alone *Reason
	// Directive is a comment for the suite's type, which says why it has stepped back.
	Directive string

	takesDirective bool
	entryFuncs     []*EntryFunc
	undo           func() // takes back what makes the tests parallel; nil if nothing does
}

// An Exception is a test that stays serial in a parallel suite.
type Exception struct {
	Test   string
	Reason *Reason
}

// planOptions starts from the options that s has, and makes it parallel if
// that is wanted and looks safe.
func (p *planner) planOptions(s *Suite, parallel bool) {
	if s.family.Left != nil {
		return
	}
	if s.Library == model.Parasuite {
		have := p.Options(s.Suite)
		s.Inherit, s.Parallel, s.Serial = have.Inherit, have.Parallel, have.Serial
		s.TearDownFirst, s.Ordered, s.OrderMark = have.TearDownFirst, have.Ordered, p.orderMark(have)
	}
	if !parallel || len(s.Entries) == 0 {
		return
	}
	s.takesDirective = s.Spec != nil && !s.isLocal() && p.checkEditable(s.Spec.Pos()) == nil
	if reason := p.checkDirectives(s, keepSequential); reason != nil {
		if !s.Parallel {
			s.Sequential = reason
		}
		return
	}
	wasParallel, serial, defers, inherit, ordered := s.Parallel, s.Serial, s.Defers, s.Inherit, s.Ordered
	p.planPauses(s)
	if !s.Parallel {
		s.Sequential = p.parallelizeWithPointers(s)
	}
	if s.Ordered {
		s.Pauses = nil // The library's Parallel would do nothing on a method.
	}
	listed := p.explainSerial(s, serial)
	s.Exceptions = append(listed, s.Exceptions...)
	if s.Parallel != wasParallel || len(s.Pauses) > 0 {
		s.undo = func() {
			s.returnToG()
			s.Ordered = ordered
			s.Parallel, s.Serial, s.Defers, s.Inherit, s.Exceptions, s.Pauses = wasParallel, serial, defers, inherit, listed, nil
		}
	}
}

// explainSerial says why the tests that the options of s list already must be serial, if they must.
func (p *planner) explainSerial(s *Suite, listed []string) (list []Exception) {
	if len(listed) == 0 || !s.Parallel {
		return nil
	}
	unlisted := *s
	unlisted.Serial = nil
	found, sequential := p.serialTests(&unlisted)
	for _, test := range listed {
		reason := cmp.Or(sequential, because(p.Options(s.Suite).Literal.Pos(), "%s is listed here, for no cause that the code shows; if it has none, remove it", test))
		if i := slices.IndexFunc(found, func(e Exception) bool { return e.Test == test }); i >= 0 {
			reason = found[i].Reason
		}
		list = append(list, Exception{test, reason})
	}
	return slices.Clip(list)
}

func (p *planner) parallelize(s *Suite) *Reason {
	if reason := cmp.Or(p.checkOptions(s), p.checkSource(s, "set Parallel in SuiteOptions"), p.checkEscapes(s)); reason != nil {
		return reason
	}
	exceptions, reason := p.serialTests(s)
	if reason != nil {
		return reason
	}
	trial := *s
	if reason := cmp.Or(p.checkParallelTeardown(s), p.planTails(&trial, "its parallel tests")); reason != nil {
		return reason
	}
	s.Parallel, s.Ordered, s.Serial, s.Exceptions, s.Defers = true, false, slices.Clone(s.Serial), exceptions, trial.Defers
	for _, e := range exceptions {
		s.Serial = append(s.Serial, e.Test)
	}
	slices.Sort(s.Serial)
	return nil
}

// checkOptions requires a place in which to set Parallel for s, and s alone.
func (p *planner) checkOptions(s *Suite) *Reason {
	if s.Spec == nil || s.isLocal() {
		return because(s.Obj.Pos(), "it is declared where it cannot be given a SuiteOptions method; declare it at the top level of the package")
	}
	have := p.Options(s.Suite)
	if have.Method == nil {
		return p.checkEditable(s.Spec.Pos())
	}
	if !have.Known || sets(have.Literal, "Parallel") {
		return because(have.Method.Obj.Pos(), "SuiteOptions decides that; set Parallel there")
	}
	if have.Ordered && s.OrderMark == nil {
		return because(have.Element("Ordered").Pos(), "Ordered says that its tests depend on each other; if they do not, remove it")
	}
	users := slices.DeleteFunc(slices.Clone(s.family.Suites), func(other *Suite) bool {
		m := p.Method(other.Suite, "SuiteOptions")
		return m == nil || m.Func != have.Method.Func
	})
	if len(users) > 1 && slices.ContainsFunc(have.Literal.Elts, isOtherOption) {
		return because(have.Method.Obj.Pos(), "it shares SuiteOptions with other suites; set Parallel there")
	}
	return firstReason([]ast.Node{s.Spec, have.Literal}, func(n ast.Node) *Reason { return p.checkEditable(n.Pos()) })
}

// isOtherOption reports whether elt sets an option that a new SuiteOptions would not repeat.
func isOtherOption(elt ast.Expr) bool {
	return !slices.Contains([]string{"Inherit", "Ordered", "Parallel", "Serial", "TearDownFirst"}, types.ExprString(elt.(*ast.KeyValueExpr).Key))
}

// checkSource requires the source of all the hooks and tests of s.
func (p *planner) checkSource(s *Suite, remedy string) *Reason {
	return firstReason(p.Methods(s.Suite), func(m *model.Method) *Reason {
		if m.Func != nil || !model.IsCalledByRun(m.Obj.Name()) || types.IsInterface(m.Obj.Signature().Recv().Type()) {
			return nil
		}
		return because(s.Obj.Pos(), "its %s is in another module, which is not read; if that is safe in parallel, %s", m.Obj.Name(), remedy)
	})
}
