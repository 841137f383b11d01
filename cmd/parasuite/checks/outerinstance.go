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

func checkOuterInstance(p *pass, r *run) {
	found := map[*test][]*step{}
	for _, s := range r.steps {
		if isThroughOuter(s) && effectOf(s) != "" && (!s.test.plain || effectOf(s) == stops) && !p.isRebound(s.operand()) {
			found[s.test] = append(found[s.test], s)
		}
	}
	for _, t := range r.tests {
		for _, s := range found[t] {
			const format = "%s %s the enclosing test, not this subtest: use the subtest's own %s"
			if t.plain {
				p.blame(s, s.Node, p.useOwnT(s), format, calleeText(s.Node), effectOf(s), "*testing.T")
			} else {
				p.blame(s, s.Node, p.useOwnInstance(r, s, found[t]), format, calleeText(s.Node), effectOf(s), "instance")
			}
		}
	}
}

// isThroughOuter reports whether s uses an ancestor's instance or T, and
// without saying so by a call of Parent.
func isThroughOuter(s *step) bool {
	return s.test.start != nil && s.target != nil && s.target != s.test && s.test.within(s.target) && !s.ViaParent
}

// effectOf says what s does to its target, or returns "".
func effectOf(s *step) string {
	if s.Op == model.Call && s.On == model.OnAssertions || s.Op == model.Hand && s.On == model.OnT && model.IsAssertion(s.Callee) {
		if model.PathOf(s.Callee) == model.RequirePath || s.Callee.Name() == "FailNow" || s.Callee.Name() == "FailNowf" {
			return stops
		}
		return reports
	}
	switch s.method(model.OnSuite, model.OnT, model.OnPlainT) {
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
