package plan

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/sharing"
)

// A chooser picks the mode of one suite, from what reading shows.
//
//	reading finds                        without a run   a run may try
//	an order                             Ordered
//	a database, port or file for all     sequential
//	nothing shared                       Together        Isolated, if that fails
//	a setup that must not be repeated    sequential
//	anything else                        sequential      Isolated
type chooser struct {
	*Suite
	source  *codebase
	options model.Options
	reading *sharing.Reading
	calls   *tCalls
}

// planParallel makes s parallel if that looks safe, and notes what a run could try.
func planParallel(p *codebase, s *Suite, reader *sharing.Reader) {
	s.takesDirective = s.Spec != nil && !s.isLocal() && p.checkEditable(s.Spec.Pos()) == nil
	if reason := cmp.Or(p.checkDirectives(s.Suite, keepSequential), checkSource(p.Program, s)); reason != nil {
		s.Why, s.alone, s.aloneIsolated = reason, reason, reason
		return
	}
	subject := sharing.Suite{Suite: s.Suite, Runners: runnersOf(p.Program, s.Entries)}
	for _, field := range s.family.Shared {
		subject.InG = append(subject.InG, field.Var)
	}
	c := chooser{s, p, p.Options(s.Suite), reader.Read(subject), findTCalls(p, s)}
	alone := p.checkDirectives(s.Suite, keepAlone)
	s.alone, s.aloneIsolated = cmp.Or(alone, reasonFor(c.reading.Alone)), cmp.Or(alone, reasonFor(c.reading.AloneIsolated), c.calls.rawSetenv)
	if s.Isolate && len(c.calls.setenvs) > 0 {
		s.aloneIsolated = s.alone // Those calls stay as they are.
	}
	s.aloneWithSerial, s.MayHold = c.checkCanPauseLast(), firstReason(p.events(s), checkNoHiddenCleanup)
	if !s.Parallel {
		c.choose()
	}
}

// checkCanPauseLast requires that the suite holds nothing once it is set up. If its
// entry function pauses then, the package's later tests run before the suite ends.
func (c chooser) checkCanPauseLast() *Reason {
	if hook := c.source.Method(c.Suite.Suite, "TearDownSuite"); hook != nil {
		return because(hook.Obj.Pos(), "other tests would run between its serial tests and TearDownSuite; cure what keeps those serial")
	}
	return cmp.Or(firstReason(c.source.events(c.Suite), c.checkNothingHeld), reasonFor(c.reading.Lingering))
}

// checkNothingHeld refuses a limit or a cleanup of the whole suite, also one that unread
// code could add. A later sequential test would wait for ever for what only the suite's end lets go.
func (c chooser) checkNothingHeld(e *model.Event) *Reason {
	_, isCall := e.Node.(*ast.CallExpr)
	switch name := e.LibraryMethod(model.OnSuite, model.OnT); {
	case e.Scope.Instance.Level != model.SuiteLevel:
	case name == "Acquire" || name == "Cleanup":
		return because(e.Node.Pos(), "other tests would run while the suite holds this; call %s in SetupTest", name)
	case e.Op == model.Escape && !escapes{c.source}.isHarmless(e), e.Op == model.Hand && e.On == model.OnT && isCall && canAddCleanup(e.Callee):
		return because(e.Site().Pos(), "this may give the suite a cleanup, which would wait for other tests; do it in SetupTest")
	}
	return nil
}

// canAddCleanup reports whether fn takes something that has a Cleanup method. A function value may.
func canAddCleanup(fn *types.Func) bool {
	return fn == nil || slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), func(param *types.Var) bool {
		return types.NewMethodSet(param.Type()).Lookup(nil, "Cleanup") != nil
	})
}

// checkNoHiddenCleanup refuses whatever else could give the whole suite a cleanup.
func checkNoHiddenCleanup(e *model.Event) *Reason {
	handsOn := e.Op == model.Hand && e.On == model.OnT && !model.IsAssertion(e.Callee)
	if (handsOn || e.Method(model.OnT) == "Cleanup") && e.Scope.Instance.Level == model.SuiteLevel {
		return because(e.Site().Pos(), "other tests would run while the suite may hold something; do this in SetupTest, or let -verify try it")
	}
	return nil
}

func reasonFor(finding *sharing.Finding) *Reason {
	if finding == nil {
		return nil
	}
	return because(finding.Pos, "%s; %s", finding.Cause, finding.Remedy)
}

func (c chooser) choose() {
	if c.Why = c.checkOptions(); c.Why != nil {
		return
	}
	calls := c.calls
	if c.reading.Order != nil {
		c.Why, c.HasOrder, c.Ordered = reasonFor(c.reading.Order), true, c.Ordered || !calls.anyPause
		return
	}
	tail, reason := c.tail()
	if c.Why = cmp.Or(reasonFor(c.reading.Outside), calls.inHook, reason); c.Why != nil {
		return
	}
	c.defers, c.pauses, c.setenvs, c.Rivals = tail.defers, calls.pauses, calls.setenvs, c.reading.Rivals
	c.addExceptions(calls.inTests)
	c.CanIsolate = c.reading.Setup == nil && c.options.Element("Isolate") == nil
	shared, others := c.shared(tail), len(c.source.Tests(c.Suite.Suite))-len(c.Exceptions)
	switch {
	case len(c.Exceptions) > 0 && others < 2:
		c.Why = c.Exceptions[0].Reason
	case shared == nil && len(c.Exceptions) <= others:
		c.Mode = Together
	case shared == nil:
		c.Why, c.Untried = c.Exceptions[0].Reason, Together
	case c.CanIsolate:
		c.Why, c.Untried = shared, Isolated
	case c.reading.Setup != nil:
		c.Why = because(shared.Pos, "%s (no test can have a process of its own, since %s)", shared.Text, c.reading.Setup.Cause)
	default:
		c.Why = shared
	}
}

// tail returns what follows the calls of Run, or why that or the suite's own
// teardown cannot wait for parallel tests.
func (c chooser) tail() (*tail, *Reason) {
	t := &tail{codebase: c.source, work: "its parallel tests", allowsSuites: c.source.checkDirectives(c.Suite.Suite, keepAlone) == nil}
	return t, cmp.Or(teardowns{c.source}.checkParallelTeardown(c.Suite), firstReason(c.Entries, t.followEntry))
}

// shared returns why the tests may not overlap in one process, or nil.
func (c chooser) shared(tail *tail) *Reason {
	if c.Isolate {
		return nil
	}
	reason := cmp.Or(reasonFor(c.reading.Memory), escapes{c.source}.checkEscapes(c.Suite))
	if reason != nil || tail.nextSuite == nil {
		return reason
	}
	// Its tests would run after those of the next suite have begun.
	if hook := c.source.has(c.Suite, "SetupSuite", "TearDownSuite"); hook != "" {
		return because(tail.nextSuite.Pos(), "this suite would start between %s and the tests; give each suite a t.Run or a test function of its own", hook)
	}
	return reasonFor(cmp.Or(c.reading.Neighbours, c.reading.Companions))
}

func (c chooser) addExceptions(reasons map[string]*Reason) {
	for test, finding := range c.reading.Serial {
		reasons[test] = reasonFor(finding)
	}
	for _, test := range slices.Sorted(maps.Keys(reasons)) {
		if !slices.Contains(c.Serial, test) {
			c.Exceptions = append(c.Exceptions, Exception{test, CommentFor(test, reasons[test]), reasons[test]})
		}
	}
}

// checkOptions requires a place in which to set options for the suite, and for it alone.
func (c chooser) checkOptions() *Reason {
	have := c.options
	switch {
	case c.Spec == nil || c.isLocal():
		return because(c.Obj.Pos(), "it is declared where it cannot be given a SuiteOptions method; declare it at the top level of the package")
	case have.Method == nil:
		return c.source.checkEditable(c.Spec.Pos())
	case !have.Known || have.Element("Parallel") != nil:
		return because(have.Method.Obj.Pos(), "SuiteOptions decides that; set Parallel there")
	case have.Ordered && c.OrderMark == nil:
		return because(have.Element("Ordered").Pos(), "Ordered says that its tests depend on each other; if they do not, remove it")
	case c.sharesOptions() && slices.ContainsFunc(have.Literal.Elts, isOtherOption):
		return because(have.Method.Obj.Pos(), "it shares SuiteOptions with other suites; set Parallel there")
	}
	return cmp.Or(c.source.checkEditable(c.Spec.Pos()), c.source.checkEditable(have.Literal.Pos()))
}

func (c chooser) sharesOptions() bool {
	return slices.ContainsFunc(c.family.Suites, func(other *Suite) bool {
		m := c.source.Method(other.Suite, "SuiteOptions")
		return other != c.Suite && m != nil && m.Func == c.options.Method.Func
	})
}

// isOtherOption reports whether elt sets an option that a new SuiteOptions would not repeat.
func isOtherOption(elt ast.Expr) bool {
	return !slices.Contains([]string{"Inherit", "Isolate", "Ordered", "Parallel", "Serial", "TearDownFirst"}, types.ExprString(elt.(*ast.KeyValueExpr).Key))
}

// checkSource requires the source of all the hooks and tests of s.
func checkSource(prog *model.Program, s *Suite) *Reason {
	return firstReason(prog.Methods(s.Suite), func(m *model.Method) *Reason {
		if m.Func != nil || !model.IsCalledByRun(m.Obj.Name()) || types.IsInterface(m.Obj.Signature().Recv().Type()) {
			return nil
		}
		return because(s.Obj.Pos(), "its %s is in another module, which is not read; if that is safe in parallel, set Parallel by hand", m.Obj.Name())
	})
}
