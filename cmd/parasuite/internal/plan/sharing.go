package plan

import (
	"cmp"
	"go/ast"
	"maps"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// sharing decides which tests of one suite may run beside each other.
//
// A test that changes something shared stays serial. Serial tests run before the
// parallel ones resume, so the tests that use what it changed stay serial too,
// and keep their order. If a hook makes the change, every test does.
type sharing struct {
	*planner
	*suiteCode
	suite   *Suite
	aliases *facts.Aliases
	isTest  map[*facts.Body]bool
	whole   map[*facts.Holder]bool
	temp    routes
	users   map[*facts.Holder]routes

	serial     map[string]*Reason // the tests that make a change
	affected   map[string]*Reason // those that may notice one
	first      *Reason            // the first reason for which a test makes a change itself
	sequential *Reason
}

// routes has a route for each hook or test that leads to some effects.
type routes = map[*facts.Body]*facts.Route

// serialTests returns the tests of s that cannot run in parallel, or the reason
// why none can.
func (p *planner) serialTests(s *Suite) ([]Exception, *Reason) {
	sh := p.newSharing(s)
	converted := map[ast.Expr]bool{}
	for _, pause := range s.Pauses {
		converted[pause.T] = true
	}
	for _, e := range p.events(s) {
		if pausesTest(e) && !converted[model.Receiver(e.Node)] {
			sh.notePause(e)
		}
	}
	for _, h := range sh.hazards() {
		if sh.check(h); sh.sequential != nil {
			break
		}
	}
	list := sh.exceptions(s.Serial)
	if sh.sequential == nil && sh.first != nil && len(list)+len(s.Serial) >= len(p.Tests(s.Suite)) {
		if len(list) > 1 {
			return nil, qualify(sh.first, "the other tests must be serial too")
		}
		return nil, sh.first
	}
	return list, sh.sequential
}

// exceptions returns the tests that must be serial, other than those that are.
func (sh *sharing) exceptions(already []string) (list []Exception) {
	all := maps.Clone(sh.affected)
	maps.Copy(all, sh.serial)
	for _, test := range already {
		delete(all, test)
	}
	for _, test := range slices.Sorted(maps.Keys(all)) {
		list = append(list, Exception{test, all[test]})
	}
	return list
}

func (p *planner) newSharing(s *Suite) *sharing {
	sh := &sharing{
		planner: p, suiteCode: p.codeOf(s), suite: s,
		isTest: map[*facts.Body]bool{}, whole: map[*facts.Holder]bool{}, users: map[*facts.Holder]routes{},
		serial: map[string]*Reason{}, affected: map[string]*Reason{},
	}
	for _, test := range sh.tests {
		sh.isTest[test] = true
	}
	for _, v := range sh.shared {
		sh.whole[v.Holder] = v.Whole
	}
	return sh
}

func (sh *sharing) hazards() []hazard {
	changes := sh.reach.Changes(sh.setup, sh.shared...)
	effects := sh.reach.Effects()
	sh.temp = sh.reach.Routes(ofKind(effects, facts.MakeTemp))
	commits := sh.firstHook(sh.reach.Routes(ofKind(effects, facts.Commit))) != nil
	return groupHazards(slices.Concat(effects, changes), func(e *facts.Effect) bool {
		return disturbsTests(sh.reach, e) || e.Kind == facts.Exec || e.Kind == facts.Begin && commits || e.Kind == facts.RunSuite
	})
}

func pausesTest(e *model.Event) bool {
	return e.Op == model.Call && (facts.IsFunc(e.Callee, "testing", "Parallel") || e.Method(model.OnT) == "Parallel") &&
		e.On != model.OnPlainT && e.Scope.Instance.Level == model.TestLevel
}

// notePause notes a call of Parallel that cannot become the library's, which
// does nothing on a test that is parallel already.
func (sh *sharing) notePause(e *model.Event) {
	body := e.Scope.Body()
	reason := because(e.Node.Pos(), "%s calls Parallel on its T, which Go allows only once; remove the call", body.Name)
	if body.Kind == model.Hook {
		sh.sequential = cmp.Or(sh.sequential, reason)
	} else {
		sh.keepSerial(e.Scope.Instance.Test, reason)
	}
}

func (sh *sharing) keepSerial(test string, reason *Reason) {
	sh.serial[test], sh.first = cmp.Or(sh.serial[test], reason), cmp.Or(sh.first, reason)
}

// check sees who makes the change h, and who may notice.
func (sh *sharing) check(h hazard) {
	makers, users := sh.reach.Routes(h), sh.usersOf(h.target())
	var lasting *facts.Body // a test that does not undo the change
	for _, from := range inOrder(makers) {
		route := makers[from]
		if _, isBackground := sh.background[from]; isBackground {
			sh.checkBackground(h, from, route, users)
		}
		if sh.isTest[from] && h.countsInTests() && sh.makes(h, from, users) {
			if sh.keepSerial(from.Name, sh.explain(from.Name, route)); !route.Late || route.Effect.Ends() {
				lasting = cmp.Or(lasting, from)
			}
		}
	}
	if hook := sh.firstHook(makers); hook != nil {
		lasting = cmp.Or(sh.checkHook(h, hook, makers[hook], users), lasting)
	}
	if lasting != nil && h.target() != nil {
		sh.keepUsersSerial(h, lasting, makers[lasting])
	}
}

// makes reports whether test, which leads to the code of h, has it act on what is
// shared. The same code may act on what is the test's own.
func (sh *sharing) makes(h hazard, test *facts.Body, users routes) bool {
	switch {
	case h.kind() == facts.WriteFile:
		_, inSharedDir := sh.whole[h[0].Dir]
		return inSharedDir || sh.temp[test] == nil && sh.firstHook(sh.temp) == nil
	case !sh.hasUsers(h):
		return true
	}
	return users[test] != nil || sh.firstHook(users) != nil
}

// hasUsers reports whether code must name the target of h in order to change it.
func (sh *sharing) hasUsers(h hazard) bool { return h.isOnVariable() && !h.target().IsLocal() }

// checkHook looks at a hook that leads to the code of h. If that acts on what is
// shared only for some tests, it returns the first of those.
func (sh *sharing) checkHook(h hazard, hook *facts.Body, route *facts.Route, users routes) (first *facts.Body) {
	reason := sh.explainHook(hook, route)
	if sh.hasUsers(h) && sh.firstHook(users) == nil {
		for _, test := range inOrder(users) {
			if sh.isTest[test] {
				sh.keepSerial(test.Name, because(reason.Pos, "after %s, %s", test.Name, reason.Text))
				first = cmp.Or(first, test)
			}
		}
	} else if slices.ContainsFunc(sh.tests, func(test *facts.Body) bool { return sh.makes(h, test, users) }) {
		sh.sequential = cmp.Or(sh.sequential, reason)
	}
	return first
}

// explainHook is explain, but for a field that the hook sets it says why that is
// in G, and what would go unchecked if it were not.
func (sh *sharing) explainHook(hook *facts.Body, route *facts.Route) *Reason {
	reason, e := sh.explain(hook.Name, route), route.Effect
	if !e.IsAssignment() {
		return reason
	}
	for _, f := range sh.suite.family.Shared {
		if e.Target == sh.facts.Variable(f.Var) && f.cause.IsValid() && sh.line(f.cause) != sh.line(route.Pos) {
			reason = because(route.Pos, "%s changes %s, which all tests share because of its use at %s; let each test and subtest set and read its own",
				hook.Name, f.Var.Name(), sh.line(f.cause))
		}
	}
	if teardown := sh.has(sh.suite, "TearDownTest", "AfterTest"); teardown != "" && sh.has(sh.suite, "SetupSubTest") != "" {
		reason.Text += ", and repeat " + teardown + "'s checks in TearDownSubTest, since it will not see a subtest's"
	}
	return reason
}

// checkBackground looks at a function from SetupSuite that leads to the code of
// h. Any test may cause a callback to run. A goroutine ran beside the tests
// before too, and matters only if they use what it changes.
func (sh *sharing) checkBackground(h hazard, from *facts.Body, route *facts.Route, users routes) {
	if !h.countsInTests() || sh.hasUsers(h) && users[from] == nil {
		return
	}
	if bg := sh.background[from]; !bg.Goroutine || h.isOnVariable() && sh.isUsedByTests(h) {
		sh.sequential = cmp.Or(sh.sequential, sh.explain(bg.Describe(), route))
	}
}

func (sh *sharing) isUsedByTests(h hazard) bool {
	return slices.ContainsFunc(sh.affectedBy(h), func(v *facts.Holder) bool {
		users := sh.usersOf(v)
		return sh.firstHook(users) != nil || slices.ContainsFunc(inOrder(users), func(b *facts.Body) bool { return sh.isTest[b] })
	})
}

// keepUsersSerial keeps serial the tests that may notice what changer leaves changed.
func (sh *sharing) keepUsersSerial(h hazard, changer *facts.Body, route *facts.Route) {
	if route != nil && route.Effect.HasUnseenUsers() {
		sh.sequential = cmp.Or(sh.sequential, qualify(sh.explain(changer.Name, route), "any other test may notice"))
	}
	for _, v := range sh.affectedBy(h) {
		users, affected := sh.usersOf(v), sh.tests
		hook := sh.firstHook(users)
		if hook == nil {
			affected = inOrder(users)
		}
		for _, test := range affected {
			if sh.isTest[test] && sh.affected[test.Name] == nil {
				sh.affected[test.Name] = explainUse(test.Name, cmp.Or(users[test], users[hook]), v, changer.Name)
			}
		}
	}
}

// affectedBy returns the target of h, and the variables that may lead to the same memory.
func (sh *sharing) affectedBy(h hazard) []*facts.Holder {
	affected := []*facts.Holder{h.target()}
	if !h.isOnVariable() {
		return affected
	}
	if sh.aliases == nil {
		sh.aliases = sh.reach.Aliases(sh.setup, sh.shared)
	}
	for _, e := range h {
		for _, v := range sh.aliases.Of(e) {
			affected = appendNew(affected, v)
		}
	}
	return affected
}

// usersOf returns the hooks and tests that use v, which may be nil, as it is shared.
func (sh *sharing) usersOf(v *facts.Holder) routes {
	if v == nil {
		return nil
	}
	if sh.users[v] == nil {
		sh.users[v] = sh.findUsers(v)
	}
	return sh.users[v]
}

// findUsers leaves out a test that assigns a field of its own instance. One with
// a temporary directory is taken to use no other files.
func (sh *sharing) findUsers(v *facts.Holder) routes {
	users, own := sh.reach.Users(v), routes{}
	if v == sh.facts.Files() {
		users, own = sh.reach.Routes(fileReads(sh.reach)), sh.temp
		if sh.firstHook(sh.temp) != nil {
			return routes{}
		}
	} else if whole, isField := sh.whole[v]; isField && !whole {
		own = sh.reach.Setters(v)
	}
	maps.DeleteFunc(users, func(b *facts.Body, _ *facts.Route) bool { return sh.isTest[b] && own[b] != nil })
	return users
}
