package checks

import "github.com/parasuite/parasuite/cmd/parasuite/internal/model"

var outerInstance = suiteAnalyzer("outerinstance", `report subtests that act through the enclosing test

In a callback of s.Run, the outer s still belongs to the enclosing test. That
test gets the failures and the log lines, and Go cannot stop or pause it from
there. A subtest of s.T().Run has no instance, so only stopping is reported.`, checkOuterInstance)

// The things that a call can do to a test.
const (
	stops   = "stops"
	reports = "reports to"
	pauses  = "pauses"
	nests   = "nests under"
)

func checkOuterInstance(p *pass, r *model.Run) {
	found := map[*model.T][]*model.Event{}
	for _, e := range r.Events {
		if isThroughOuter(e) && effectOf(e) != "" && (!e.Test.IsPlain() || effectOf(e) == stops) && !p.isRebound(e.Operand()) {
			found[e.Test] = append(found[e.Test], e)
		}
	}
	for _, t := range r.Tests {
		for _, e := range found[t] {
			const format = "%s %s the enclosing test, not this subtest: use the subtest's own %s"
			if t.IsRow() {
				p.blame(e, e.Node, p.useOwnInstance(e, found[t]), "%s %s the whole table, not this row: use the row's own instance", calleeText(e.Node), effectOf(e))
			} else if t.IsPlain() {
				p.blame(e, e.Node, p.useOwnT(e), format, calleeText(e.Node), effectOf(e), "*testing.T")
			} else {
				p.blame(e, e.Node, p.useOwnInstance(e, found[t]), format, calleeText(e.Node), effectOf(e), "instance")
			}
		}
	}
}

// isThroughOuter reports whether e uses an ancestor's instance or T, and
// without saying so by a call of Parent.
func isThroughOuter(e *model.Event) bool {
	return e.Test.Start != nil && e.Target != nil && e.Target != e.Test && e.Test.Within(e.Target) && !e.ViaParent
}

// effectOf says what e does to its target, or returns "".
func effectOf(e *model.Event) string {
	if e.Op == model.Call && e.On == model.OnAssertions || e.Op == model.Hand && e.On == model.OnT && model.IsAssertion(e.Callee) {
		if model.PathOf(e.Callee) == model.RequirePath || e.Callee.Name() == "FailNow" || e.Callee.Name() == "FailNowf" {
			return stops
		}
		return reports
	}
	switch e.LibraryMethod(model.OnSuite, model.OnT, model.OnPlainT) {
	case "Fatal", "Fatalf", "FailNow", "Skip", "Skipf", "SkipNow":
		return stops
	case "Error", "Errorf", "Fail", "Log", "Logf":
		return reports
	case "Parallel":
		return pauses
	case "Run", "Subtest":
		return nests
	}
	return ""
}
