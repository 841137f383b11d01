package plan

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A testBinary is the test functions of one package and of its external tests.
//
// An entry function that calls t.Parallel() runs after all the sequential ones,
// and beside all the parallel ones. So it may if its suites touch nothing that
// other tests could use, and no other test changes what they use under them.
type testBinary struct {
	tests   []*model.Func
	prepare []*facts.Body // TestMain and init
	entries []*candidate
}

// A candidate is an entry function that may be made parallel.
type candidate struct {
	*EntryFunc
	fn   *model.Func
	body *facts.Body
	uses []*facts.Holder
}

// planEntryFuncs makes the entry functions parallel whose suites can run beside others.
func (p *planner) planEntryFuncs(families []*Family) {
	binaries, candidates := map[string]*testBinary{}, map[*ast.FuncDecl]*candidate{}
	var paths []string
	for _, f := range families {
		for _, s := range f.Suites {
			for _, fn := range slices.DeleteFunc(p.runnersOf(s), func(fn *model.Func) bool { return !p.isTestFunc(fn) }) {
				path := binaryOf(fn.Pkg)
				if binaries[path] == nil {
					binaries[path], paths = p.newTestBinary(path), append(paths, path)
				}
				if candidates[fn.Decl] == nil {
					candidates[fn.Decl] = p.newCandidate(fn)
					binaries[path].entries = append(binaries[path].entries, candidates[fn.Decl])
				}
				candidates[fn.Decl].suites = append(candidates[fn.Decl].suites, s)
			}
		}
	}
	for _, path := range paths {
		p.planBinary(binaries[path])
	}
}

func binaryOf(pkg *model.Package) string { return strings.TrimSuffix(pkg.Types.Path(), "_test") }

func (p *planner) newTestBinary(path string) *testBinary {
	bin := &testBinary{}
	for _, pkg := range p.Packages {
		if binaryOf(pkg) != path {
			continue
		}
		for _, file := range pkg.Files {
			for _, decl := range file.Decls {
				if decl, ok := decl.(*ast.FuncDecl); ok && decl.Recv == nil && decl.Body != nil {
					p.addToBinary(bin, &model.Func{Decl: decl, Pkg: pkg})
				}
			}
		}
	}
	return bin
}

func (p *planner) addToBinary(bin *testBinary, fn *model.Func) {
	if name := fn.Decl.Name.Name; p.isTestFunc(fn) {
		bin.tests = append(bin.tests, fn)
	} else if name == "TestMain" || name == "init" {
		bin.prepare = append(bin.prepare, p.bodies(objectOf(fn))...)
	}
}

// isTestFunc reports whether go test runs fn as a test.
func (p *planner) isTestFunc(fn *model.Func) bool {
	sig := objectOf(fn).Signature()
	return sig.Recv() == nil && model.IsTestName(fn.Decl.Name.Name) && strings.HasSuffix(p.ws.File(fn.Decl.Pos()).Name, "_test.go") &&
		sig.Params().Len() == 1 && model.IsNamed(sig.Params().At(0).Type(), "testing", "T")
}

func (p *planner) newCandidate(fn *model.Func) *candidate {
	t := objectOf(fn).Signature().Params().At(0)
	return &candidate{EntryFunc: &EntryFunc{Decl: fn.Decl, T: t}, fn: fn, body: p.facts.Body(objectOf(fn))}
}

func (p *planner) planBinary(bin *testBinary) {
	harmless := map[*ast.FuncDecl]bool{}
	var ready []*candidate
	for _, c := range bin.entries {
		if c.isParallel() {
			continue
		}
		checks := []func(*candidate) *Reason{p.checkSuitesOf, p.checkEntryFunc, func(c *candidate) *Reason { return p.checkHarmless(bin, c) }}
		if reason := firstReason(checks, func(check func(*candidate) *Reason) *Reason { return check(c) }); reason != nil {
			c.refuse(reason)
		} else {
			ready, harmless[c.Decl] = append(ready, c), true
		}
	}
	if len(ready) == 0 {
		return
	}
	others := p.disturbances(bin, harmless)
	for _, c := range ready {
		if reason := others.check(c); reason != nil {
			c.refuse(reason)
			continue
		}
		for _, s := range c.suites {
			s.entryFuncs = append(s.entryFuncs, c.EntryFunc)
		}
	}
}

// refuse gives the suites of c their reason, but does not repeat one that a suite has.
func (c *candidate) refuse(reason *Reason) {
	cause, _, _ := strings.Cut(reason.Text, "; ")
	repeats := func(other *Reason) bool {
		return other != nil && other.Pos == reason.Pos && strings.HasPrefix(other.Text, cause)
	}
	for _, s := range c.suites {
		s.Alone = reason
		if repeats(s.Sequential) || slices.ContainsFunc(s.Exceptions, func(e Exception) bool { return repeats(e.Reason) }) {
			s.Alone = &Reason{Pos: reason.Pos, Text: "the cause is the same"}
		}
	}
}

// isParallel reports whether one of the function's own statements is t.Parallel().
func (c *candidate) isParallel() bool {
	return slices.ContainsFunc(c.Decl.Body.List, func(stmt ast.Stmt) bool {
		call, ok := stmt.(*ast.ExprStmt)
		return ok && types.ExprString(call.X) == c.T.Name()+".Parallel()"
	})
}

// checkSuitesOf requires all the suites of c to move, and to be in sight.
func (p *planner) checkSuitesOf(c *candidate) *Reason {
	return firstReason(c.suites, func(s *Suite) *Reason {
		if s.family.Left != nil {
			return because(c.Decl.Name.Pos(), "%s also runs %s, which is left; migrate that first", c.Decl.Name, s.Name())
		}
		return cmp.Or(p.checkDirectives(s, keepAlone, keepSequential), p.checkSource(s, "call t.Parallel() in "+c.Decl.Name.Name))
	})
}

// checkEntryFunc requires that go test alone calls the function, and that its T
// is not made parallel in some other way, since Go allows that only once.
func (p *planner) checkEntryFunc(c *candidate) *Reason {
	name, pos := c.Decl.Name.Name, p.unloaded[c.Decl.Name.Pos()]
	if refs := p.References(c.fn); len(refs) > 0 {
		pos = refs[0].Expr.Pos()
	}
	if pos.IsValid() {
		return because(pos, "%s is also called here; move its body to a function that both can call", name)
	}
	starts := []*facts.Body{c.body}
	for _, s := range c.suites {
		starts = append(starts, p.methodBodies(s, "SetupSuite")...)
	}
	r := p.facts.Reach(starts)
	for _, pause := range ofKind(r.Effects(), facts.Pause) {
		return because(pause.Pos(), "%s may get to this call of Parallel, which Go allows only once; if it is for another T, call %s.Parallel() in %[1]s too", name, c.T.Name())
	}
	if c.T.Name() == "_" || c.T.Name() == "" {
		return because(c.Decl.Pos(), "%s has no name for its T; give it one", name)
	}
	return p.checkEditable(c.Decl.Pos())
}

// checkHarmless requires c and its suites to touch nothing that other tests could use.
func (p *planner) checkHarmless(bin *testBinary, c *candidate) *Reason {
	starts := append(p.methodsRunBy(c), c.body)
	r := p.facts.ReachWithSuites(starts, bin.prepare...)
	if servers := r.Servers(); len(servers) > 0 {
		for _, bg := range servers {
			starts = append(starts, bg.Body)
		}
		r = p.facts.ReachWithSuites(starts, bin.prepare...)
	}
	changes := r.Changes(r)
	effects := r.Effects()
	hasTemp, readsFiles := len(ofKind(effects, facts.MakeTemp)) > 0, len(fileReads(r)) > 0
	c.uses = slices.DeleteFunc(r.Uses(), func(v *facts.Holder) bool { return v == p.facts.Files() && !readsFiles })
	hazards := groupHazards(slices.Concat(effects, changes), func(e *facts.Effect) bool {
		return disturbsTests(r, e) && (e.Kind != facts.WriteFile || !hasTemp) || e.Kind == facts.UseDatabase || e.Kind == facts.Dial
	})
	return firstReason(hazards, func(h hazard) *Reason {
		makers := r.Routes(h)
		if i := slices.IndexFunc(starts, func(b *facts.Body) bool { return makers[b] != nil }); i >= 0 {
			return p.explain(starts[i].Name, makers[starts[i]])
		}
		return nil
	})
}

// methodsRunBy returns the hooks, and then the tests, of the suites of c.
func (p *planner) methodsRunBy(c *candidate) (methods []*facts.Body) {
	for _, s := range c.suites {
		for _, hook := range model.Hooks {
			methods = append(methods, p.methodBodies(s, hook.Name)...)
		}
		methods = append(methods, p.testBodies(s)...)
	}
	return methods
}
