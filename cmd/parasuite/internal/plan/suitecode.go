package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// suiteCode is the code of one suite, sorted by when it runs, and the variables
// that its tests have in common.
type suiteCode struct {
	tests      []*facts.Body
	hooks      []*facts.Body // those that run for each test or subtest
	background map[*facts.Body]facts.Background

	setup  *facts.Reach // all that runs before the tests
	reach  *facts.Reach // all that runs for the tests, or beside them
	shared []facts.Shared
}

func (p *planner) codeOf(s *Suite) *suiteCode {
	c := &suiteCode{tests: p.testBodies(s), background: map[*facts.Body]facts.Background{}}
	for _, hook := range model.Hooks {
		if hook.Level != model.SuiteLevel {
			c.hooks = append(c.hooks, p.methodBodies(s, hook.Name)...)
		}
	}
	before := p.setupOf(s)
	c.setup = p.facts.Reach(before)
	starts := slices.Concat(c.hooks, c.tests, c.addBackground(c.setup.Background()))
	c.reach = p.facts.Reach(starts, before...)
	if servers := c.addBackground(c.reach.Servers()); len(servers) > 0 {
		c.reach = p.facts.Reach(append(starts, servers...), before...)
	}
	c.shared = append(c.shared, p.sharedFields(s, c)...)
	return c
}

// addBackground returns the bodies of those in list that are new.
func (c *suiteCode) addBackground(list []facts.Background) (added []*facts.Body) {
	for _, bg := range list {
		if _, known := c.background[bg.Body]; !known {
			added, c.shared, c.background[bg.Body] = append(added, bg.Body), append(c.shared, bg.Shared...), bg
		}
	}
	return added
}

// bodies returns the body of fn, unless the program lacks it.
func (p *planner) bodies(fn *types.Func) []*facts.Body {
	if b := p.facts.Body(fn); b != nil {
		return []*facts.Body{b}
	}
	return nil
}

func (p *planner) testBodies(s *Suite) (tests []*facts.Body) {
	for _, m := range p.Tests(s.Suite) {
		tests = append(tests, p.bodies(m.Obj)...)
	}
	return tests
}

func (p *planner) methodBodies(s *Suite, name string) []*facts.Body {
	if m := p.Method(s.Suite, name); m != nil {
		return p.bodies(m.Obj)
	}
	return nil
}

// setupOf returns the functions that may fill the fields of s before its tests.
func (p *planner) setupOf(s *Suite) []*facts.Body {
	setup := p.methodBodies(s, "SetupSuite")
	for _, fn := range p.runnersOf(s) {
		setup = append(setup, p.bodies(objectOf(fn))...)
	}
	return setup
}

// runnersOf returns the functions that pass s to Run, and all that lead to them.
func (p *planner) runnersOf(s *Suite) (runners []*model.Func) {
	seen := map[ast.Decl]bool{}
	add := func(m model.Mention) {
		if decl, ok := m.Decl().(*ast.FuncDecl); ok && !seen[decl] {
			runners, seen[decl] = append(runners, &model.Func{Decl: decl, Pkg: m.Pkg}), true
		}
	}
	for _, e := range s.Entries {
		add(model.Mention{Expr: e.Call, Pkg: e.Pkg, Stack: e.Stack})
	}
	for i := 0; i < len(runners); i++ {
		for _, ref := range p.References(runners[i]) {
			add(ref)
		}
	}
	return runners
}

func objectOf(fn *model.Func) *types.Func { return fn.Pkg.Info.Defs[fn.Decl.Name].(*types.Func) }

// sharedFields returns the fields that all tests have in common: those in G, and
// those that are set before the tests and not again for each.
func (p *planner) sharedFields(s *Suite, c *suiteCode) (shared []facts.Shared) {
	whole := p.fieldsOfFirstInstance(s)
	for _, field := range s.family.Shared {
		whole[p.facts.Variable(field.Var)] = true
	}
	for _, field := range p.fieldsOf(s.Obj.Type(), map[*types.Named]bool{}) {
		if h := p.facts.Variable(field); whole[h] || c.setup.Mentions(h) && !c.isSetForEachTest(h) {
			shared = append(shared, facts.Shared{Holder: h, Whole: whole[h]})
		}
	}
	if g := p.Method(s.Suite, "G"); g != nil && model.LibraryOf(g.Obj) == model.Parasuite {
		shared = append(shared, facts.Shared{Holder: p.facts.Globals(g.Obj)})
		for _, field := range model.Fields(g.Obj.Signature().Results().At(0).Type()) {
			shared = append(shared, facts.Shared{Holder: p.facts.Variable(field), Whole: true})
		}
	}
	return shared
}

// fieldsOfFirstInstance returns the fields of the instance that ran SetupSuite
// which are written during the tests, through Parent or by a closure.
func (p *planner) fieldsOfFirstInstance(s *Suite) map[*facts.Holder]bool {
	fields := map[*facts.Holder]bool{}
	for _, e := range p.events(s) {
		if isAccess(e) && isWrite(e) && e.Instance.Level == model.SuiteLevel && (e.Scope.Instance.Test != "" || storedScope(e) != nil) {
			fields[p.facts.Variable(e.Var)] = true
		}
	}
	return fields
}

// fieldsOf returns the fields of the struct t, and of the user's structs that it embeds.
func (p *planner) fieldsOf(t types.Type, seen map[*types.Named]bool) (fields []*types.Var) {
	if seen[model.Named(t)] {
		return nil
	}
	seen[model.Named(t)] = true
	for _, field := range model.Fields(t) {
		isBase := field.Embedded() && p.SuiteOf(field.Type()) != nil
		if isCore(field) || model.IsNamed(field.Type(), model.RequirePath, "Assertions") || model.IsNamed(field.Type(), model.AssertPath, "Assertions") {
			continue
		} else if !isBase {
			fields = append(fields, field)
		}
		if isBase || field.Embedded() && !model.IsReference(field.Type()) && p.ws.File(field.Pos()) != nil {
			fields = append(fields, p.fieldsOf(field.Type(), seen)...)
		}
	}
	return fields
}

func (c *suiteCode) isSetForEachTest(field *facts.Holder) bool {
	setters := c.reach.Setters(field)
	return slices.ContainsFunc(c.hooks, func(hook *facts.Body) bool {
		spec := model.HookNamed(hook.Name)
		return setters[hook] != nil && spec.Level == model.TestLevel && !spec.Teardown
	})
}

// firstHook returns the first hook that has a route, or nil.
func (c *suiteCode) firstHook(routes map[*facts.Body]*facts.Route) *facts.Body {
	for _, hook := range c.hooks {
		if routes[hook] != nil {
			return hook
		}
	}
	return nil
}
