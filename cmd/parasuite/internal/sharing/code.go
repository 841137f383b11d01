package sharing

import (
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/reach"
)

// code is the functions of one suite, sorted by when they run.
type code struct {
	*reach.Graph
	wording
	suite    Suite
	binaries []*binary // those that run it

	tests         []*reach.Func // in the order in which they run
	before, after []*reach.Func // the hooks of each test and subtest
	hooks         []*reach.Func // both
	suiteHooks    []*reach.Func
	entries       []*reach.Func
	beyondSuite   []*reach.Func // TestMain and the fixtures, which serve other suites too
	setup         []*reach.Func // the last three, which is all that runs once for all tests

	hasDirectory bool                  // the setup makes a temporary one
	common       map[reach.Target]bool // the answers of isCommon
}

func (r *Reader) codeOf(s Suite) *code {
	c := &code{wording: r.words, suite: s, common: map[reach.Target]bool{}}
	for _, m := range r.prog.Methods(s.Suite) {
		if fn := r.index.Func(m.Obj); fn != nil {
			c.addMethod(fn)
		}
	}
	var mains []*reach.Func
	for _, runner := range s.Runners {
		c.entries = append(c.entries, r.funcOf(runner))
		if b := r.binaryOf(runner.Pkg); !slices.Contains(c.binaries, b) {
			c.binaries, mains = append(c.binaries, b), append(mains, b.main...)
		}
	}
	c.hooks, c.setup = slices.Concat(c.before, c.after), slices.Concat(c.suiteHooks, c.entries, mains)
	c.Graph = r.index.Graph(slices.Concat(c.setup, c.hooks, c.tests), reach.Nested)
	c.setup, c.beyondSuite = append(c.setup, c.Fixtures...), append(mains, c.Fixtures...)
	c.hasDirectory = c.to(reach.Unsure, reach.MakeTemp).First(c.setup) != nil
	return c
}

func (r *Reader) funcOf(fn *model.Func) *reach.Func {
	return r.index.Func(fn.Pkg.Info.Defs[fn.Decl.Name])
}

func (c *code) addMethod(fn *reach.Func) {
	switch hook := model.HookNamed(fn.Name); {
	case model.IsTestName(fn.Name):
		c.tests = append(c.tests, fn)
	case hook.Name == "":
	case hook.Level == model.SuiteLevel:
		c.suiteHooks = append(c.suiteHooks, fn)
	case hook.Teardown:
		c.after = append(c.after, fn)
	default:
		c.before = append(c.before, fn)
	}
}

// to returns the routes to the deeds of some kinds that have none of the modes in avoid.
func (c *code) to(avoid reach.Mode, kinds ...reach.Kind) reach.Routes {
	return c.Routes(c.Deeds(ofKind(kinds...)), avoid)
}

func ofKind(kinds ...reach.Kind) func(*reach.Deed) bool {
	return func(d *reach.Deed) bool { return slices.Contains(kinds, d.Kind) }
}

// targetsOf returns the targets of deeds, in order and each once.
func targetsOf(deeds []*reach.Deed) (targets []reach.Target) {
	seen := map[reach.Target]bool{}
	for _, d := range deeds {
		if !seen[d.Target] {
			targets, seen[d.Target] = append(targets, d.Target), true
		}
	}
	return targets
}

func anyDeed(*reach.Deed) bool { return true }

func assigns(d *reach.Deed) bool { return d.Access == reach.Assigned }

// isWhole reports whether the tests have the field of d itself in common, and not a copy each.
func (c *code) isWhole(d *reach.Deed) bool {
	return d.Whole || slices.ContainsFunc(c.suite.InG, func(v *types.Var) bool { return v.Pos() == d.Var.Pos() })
}

// isCommon reports whether d uses a field whose value the tests have in common:
// it is in G, or it is set before the tests and not again for each.
func (c *code) isCommon(d *reach.Deed) bool {
	if d.Kind != reach.UseField || c.isWhole(d) {
		return d.Kind == reach.UseField
	}
	if _, known := c.common[d.Target]; !known {
		renewal := c.Routes(c.DeedsOn(d.Target, assigns), reach.Conditional).First(c.before)
		renewed := renewal != nil && model.HookNamed(renewal.From.Name).Level == model.TestLevel
		c.common[d.Target] = !renewed && c.isSetUp(d.Target)
	}
	return c.common[d.Target]
}

// isSetUp reports whether the code that runs once for all tests uses target.
func (c *code) isSetUp(target reach.Target) bool {
	return c.Routes(c.DeedsOn(target, anyDeed), 0).First(c.setup) != nil
}

// isDirectory reports whether d may use the path of a temporary directory that all tests have.
func (c *code) isDirectory(d *reach.Deed) bool {
	return c.hasDirectory && d.Var != nil && holdsText(d.Var.Type()) &&
		(c.isCommon(d) || d.Kind == reach.UseGlobal && d.InTestCode() && c.isSetUp(d.Target))
}

// holdsText reports whether t is a string, or a struct with one, or a pointer to that.
func holdsText(t types.Type) bool {
	isText := func(t types.Type) bool { return types.Identical(t, types.Typ[types.String]) }
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return isText(t) || slices.ContainsFunc(model.Fields(t), func(field *types.Var) bool { return isText(field.Type()) })
}

// companions returns a change to what the suite uses by its entry functions, or by the
// other suites that those run.
func (c *code) companions() *Finding {
	for _, b := range c.binaries {
		if route := b.changedBy(c.entries, c.uses()); route != nil {
			return c.explain(route)
		}
	}
	return nil
}

func (c *code) uses() []*reach.Deed {
	return c.Deeds(ofKind(reach.UseGlobal, reach.UseEnv, reach.UseFile))
}

// neighbours returns a change that another test makes to what the suite uses.
func (c *code) neighbours() *Finding {
	for _, b := range c.binaries {
		if finding := b.disturbs(c.uses()); finding != nil {
			return finding
		}
	}
	return nil
}
