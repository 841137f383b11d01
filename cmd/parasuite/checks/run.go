package checks

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// tracer does the work that the checks share.
var tracer = &analysis.Analyzer{
	Name:       "parasuitetrace",
	Doc:        "list what each suite of a package does",
	ResultType: reflect.TypeFor[*traces](),
	Run:        func(p *analysis.Pass) (any, error) { return trace(p), nil },
}

// traces is what the suites of a package do. The checks read it concurrently.
type traces struct {
	runs   []*run
	source func(*types.Func) *model.Func
}

// A run is what one suite does, arranged by the test that does it.
type run struct {
	info    *types.Info
	suite   *model.Suite
	options model.Options
	steps   []*step
	tests   []*test // parents first

	byInstance map[*model.Instance]*test
	entered    map[*model.Scope]*step
	lastCall   map[ast.Node]*step
}

func trace(p *analysis.Pass) *traces {
	prog := model.New(&model.Package{Files: p.Files, Types: p.Pkg, Info: p.TypesInfo})
	t := &traces{source: prog.Func}
	for _, s := range prog.Suites {
		if s.Library == model.Parasuite && (len(s.Entries) > 0 || !isBase(prog, s)) {
			t.runs = append(t.runs, newRun(prog, s, p.TypesInfo))
		}
	}
	return t
}

func isBase(prog *model.Program, base *model.Suite) bool {
	return slices.ContainsFunc(prog.Suites, func(s *model.Suite) bool { return slices.Contains(s.Bases, base) })
}

func newRun(prog *model.Program, s *model.Suite, info *types.Info) *run {
	r := &run{
		info:       info,
		suite:      s,
		options:    prog.Options(s),
		byInstance: map[*model.Instance]*test{},
		entered:    map[*model.Scope]*step{},
		lastCall:   map[ast.Node]*step{},
	}
	// A suite that only other packages run may be embedded beside other options.
	r.options.Known = r.options.Known && len(s.Entries) > 0
	for _, e := range prog.Trace(s) {
		// On its way to a promoted method, a trace reads fields before it enters the scope.
		if e.Op == model.Enter || r.entered[e.Scope] != nil {
			r.add(&step{Event: e})
		}
	}
	return r
}

func (r *run) add(s *step) {
	if s.Op == model.Enter {
		r.enter(s)
	}
	s.index, s.test = len(r.steps), r.entered[s.Scope].test
	s.target = r.byInstance[s.Instance]
	if s.On == model.OnPlainT {
		s.target = r.plainTarget(s)
	}
	if s.Op == model.Call {
		r.lastCall[s.Node] = s
		r.noteControls(s)
	}
	r.steps = append(r.steps, s)
}

// plainTarget returns the plain subtest whose T is used by s: the one that has
// it as a parameter, or else the nearest.
func (r *run) plainTarget(s *step) *test {
	v := model.RootVar(r.info, s.operand())
	owner := s.test.nearest(func(t *test) bool {
		lit := t.callback()
		return t.plain && lit != nil && v != nil && lit.Type.Pos() < v.Pos() && v.Pos() < lit.Type.End()
	})
	return cmp.Or(owner, s.test.nearest(func(t *test) bool { return t.plain }))
}

// enter finds the test that the scope which begins at s runs for.
func (r *run) enter(s *step) {
	r.entered[s.Scope] = s
	switch scope := s.Scope; {
	case (scope.Kind == model.Cleanup || scope.Kind == model.Goroutine) && r.lastCall[scope.Site] != nil:
		s.cause = r.lastCall[scope.Site]
		s.test = cmp.Or(s.cause.target, s.cause.test)
	case scope.Kind == model.PlainSubtest:
		s.test = r.addTest(&test{parent: r.entered[scope.Parent].test, caller: scope.Parent, plain: true})
	case scope.Parent != nil && scope.Parent.Instance == scope.Instance:
		s.test = r.entered[scope.Parent].test
	default:
		s.test = r.testOf(scope.Instance, scope.Parent)
	}
	if s.Scope.Kind == model.Subtest || s.Scope.Kind == model.PlainSubtest {
		s.test.start, _ = s.Scope.Site.(*ast.CallExpr)
	}
}

// testOf returns the test that inst is bound to, which caller may have started.
func (r *run) testOf(inst *model.Instance, caller *model.Scope) *test {
	if inst == nil || r.byInstance[inst] != nil {
		return r.byInstance[inst]
	}
	t := &test{parent: r.testOf(inst.Parent, nil), caller: caller, instance: inst}
	t.byOption = t.isMethod() && r.options.IsParallel(inst.Test) && !t.isHolder()
	r.byInstance[inst] = t
	return r.addTest(t)
}

func (r *run) addTest(t *test) *test {
	r.tests = append(r.tests, t)
	return t
}

// noteControls records the effect of s if it calls Parallel or Acquire.
func (r *run) noteControls(s *step) {
	switch t := s.test; {
	case s.target != t:
	case s.method(model.OnSuite) == "Acquire":
		t.acquire = cmp.Or(t.acquire, s)
	case t.pause != nil:
	case s.method(model.OnT, model.OnPlainT) == "Parallel",
		s.method(model.OnSuite) == "Parallel" && !t.isHolder() && !r.mayBeSerial(t):
		t.pause = s
	}
}

func (r *run) mayBeSerial(t *test) bool {
	return t.isMethod() && (!r.options.Known || slices.Contains(r.options.Serial, t.instance.Test))
}

// isSelective reports whether s is in a branch of a helper or of a test's hook.
// Many tests run such code, and the branch may pick out those it is safe for.
func (r *run) isSelective(s *step) bool {
	shared := s.helper()
	if body := s.Scope.Body(); body.Kind == model.Hook && body.Instance.Level != model.SuiteLevel {
		shared = body
	}
	return shared != nil && s.Block != r.entered[shared].Block
}
