package plan

import (
	"fmt"
	"go/types"
	"maps"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A resource is something that tests share: a variable, or a named part of the
// process such as its environment.
type resource struct {
	variable *types.Var
	name     string
}

// A hazard is something a test does that others must not run beside.
type hazard struct {
	at       *model.Event // in the suite's own code
	what     string       // a phrase that follows the name of the hook or test
	resource resource     // what stays changed afterwards, if anything
}

// A footprint is what one test, with its hooks, does to all that is shared.
type footprint struct {
	hazards []hazard
	uses    map[resource]bool
	undone  map[resource]bool // changed by a defer or a cleanup, and so presumably restored

	// A test with a temporary file is taken to use no other.
	files               []hazard
	readsFiles, hasTemp bool

	loans []loan
	deeds []deed

	own  map[*types.Var]*types.Var // the fields it has set, with the shared variable each came from
	seen map[*model.Func]bool
}

// serialTests returns the tests of s that cannot run in parallel, or the reason
// why none can.
func (p *planner) serialTests(s *Suite) ([]string, *Reason) {
	prints := p.footprints(s)
	hazards := allHazards(prints)
	if i := slices.IndexFunc(hazards, func(h hazard) bool { return h.at.Scope.Body().Kind == model.Hook }); i >= 0 {
		return nil, hazards[i].reason("")
	}
	serial, changed := slices.Clone(s.Serial), map[resource]bool{}
	for _, h := range hazards {
		test := h.at.Scope.Instance.Test
		serial, changed[h.resource] = appendNew(serial, test), changed[h.resource] || !prints[test].undone[h.resource]
	}
	for test, f := range prints {
		if test != "" && f.usesAny(changed) {
			serial = appendNew(serial, test)
		}
	}
	if len(hazards) > 0 && len(serial) == len(p.Tests(s.Suite)) {
		return nil, hazards[0].reason(", and no test is independent of such changes")
	}
	return slices.Sorted(slices.Values(serial)), nil
}

func allHazards(prints map[string]*footprint) (all []hazard) {
	for _, test := range slices.Sorted(maps.Keys(prints)) {
		all = append(all, prints[test].hazards...)
	}
	return all
}

func (h hazard) reason(suffix string) *Reason {
	return because(h.at.Node.Pos(), "%s %s%s", methodOf(h.at.Scope), h.what, suffix)
}

func (f *footprint) usesAny(resources map[resource]bool) bool {
	for r := range f.uses {
		if resources[r] {
			return true
		}
	}
	return false
}

// footprints returns the footprint of each test. That of "" is for closures and
// goroutines from SetupSuite, which run beside the tests.
func (p *planner) footprints(s *Suite) map[string]*footprint {
	prints := map[string]*footprint{}
	for _, e := range p.events(s) {
		test := e.Scope.Instance.Test
		if test == "" && (storedScope(e) == nil || e.Scope.Body().Name != "SetupSuite") {
			continue
		}
		if prints[test] == nil {
			prints[test] = &footprint{
				uses: map[resource]bool{}, undone: map[resource]bool{},
				own: map[*types.Var]*types.Var{}, seen: map[*model.Func]bool{},
			}
		}
		p.addEvent(s, prints[test], e)
	}
	for _, f := range prints {
		p.settle(f)
	}
	return prints
}

// settle adds the hazards that show only once all of a test has been seen.
func (p *planner) settle(f *footprint) {
	if !f.hasTemp {
		for _, h := range f.files {
			f.add(h)
		}
	}
	if f.readsFiles && !f.hasTemp {
		f.uses[files] = true
	}
	for _, l := range f.loans {
		if i := slices.IndexFunc(f.deeds, func(d deed) bool { return p.changesLoan(d.event, l) }); i >= 0 {
			f.add(change(f.deeds[i].at, l.shared))
		}
	}
}

func change(at *model.Event, shared *types.Var) hazard {
	return hazard{at, fmt.Sprintf("changes %s, which all tests share", shared.Name()), resource{variable: shared}}
}

func (p *planner) addEvent(s *Suite, f *footprint, e *model.Event) {
	if _, converted := p.pauseOf(e); pausesTest(e) && !converted {
		f.add(hazard{at: e, what: "calls Parallel on its T, which Go allows only once"})
	}
	if v := capturedWrite(e); v != nil {
		f.add(change(e, v))
	}
	shared := f.shared(s, e)
	f.lend(e, shared)
	p.addEffect(f, e, e, shared)
	if e.Op != model.Call || e.Callee == nil {
		return
	}
	for _, fn := range p.facts.Targets(e.Callee, s.Obj.Pkg()) {
		p.facts.Walk(fn, f.seen, func(inner *model.Event) {
			f.note(e, inner)
			p.addEffect(f, e, inner, packageVar(inner))
		})
	}
}

func pausesTest(e *model.Event) bool {
	return e.Op == model.Call && facts.IsFunc(e.Callee, "testing", "Parallel") && e.On != model.OnPlainT && e.Scope.Instance.Level == model.TestLevel
}

// addEffect notes what e does, on behalf of the event at in the suite's code.
func (p *planner) addEffect(f *footprint, at, e *model.Event, shared *types.Var) {
	if e.Once {
		return
	}
	if shared != nil {
		f.uses[resource{variable: shared}] = true
		if p.facts.Changes(e) {
			f.add(change(at, shared))
		}
	}
	if facts.ReadsProcess(e.Callee) {
		f.uses[process] = true
	}
	if what, r := p.processHazard(e, at.Scope.Body().Kind == model.Hook); what != "" {
		f.add(hazard{at, what, r})
	}
	f.hasTemp = f.hasTemp || facts.MakesTemp(e.Callee)
	// Deep in the code under test, most uses of files are on paths that are not taken.
	if src := p.Func(at.Callee); e.Op == model.Call && (e == at || src != nil && e.Scope.Body().Func == src.Decl) {
		f.addFileUse(at, e)
	}
}

func (f *footprint) addFileUse(at, e *model.Event) {
	if facts.ChangesFile(e) {
		f.files = append(f.files, hazard{at, "changes a file, but has no temporary directory of its own", files})
	} else if facts.ReadsFile(e.Callee) {
		f.readsFiles = true
	}
}

func (f *footprint) add(h hazard) {
	f.hazards = append(f.hazards, h)
	if h.at.Scope.In(model.Deferred) != nil || h.at.Scope.In(model.Cleanup) != nil {
		f.undone[h.resource] = true
	}
}

// shared returns the variable that e is on, if other tests have it too, or have
// what it refers to.
func (f *footprint) shared(s *Suite, e *model.Event) *types.Var {
	switch {
	case e.On != model.OnField || s.family.shares(e.Var) || e.Instance.Level == model.SuiteLevel:
		return e.Var
	case e.Op == model.Write:
		f.own[e.Var] = f.origin(e.From, e.Var)
		return nil
	case isWrite(e):
		return nil
	}
	return f.origin(e.Var, e.Var)
}

// origin returns the shared variable whose referent is reached through from, and
// so also through to. It is nil if there is none.
func (f *footprint) origin(from, to *types.Var) *types.Var {
	if origin, isOwn := f.own[from]; isOwn {
		return origin
	}
	if from != to && !model.IsReference(to.Type()) {
		return nil
	}
	return from
}

func packageVar(e *model.Event) *types.Var {
	if e.On == model.OnPackage {
		return e.Var
	}
	return nil
}

// methodOf returns the name of the hook or test that scope belongs to.
func methodOf(scope *model.Scope) string {
	for scope.Name == "" {
		scope = scope.Parent
	}
	return scope.Name
}
