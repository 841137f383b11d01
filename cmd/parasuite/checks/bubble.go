package checks

import "github.com/parasuite/parasuite/cmd/parasuite/internal/model"

var bubble = suiteAnalyzer("bubble", `report the suite's Require, Run, Context and Go inside synctest.Test

The suite's test is outside the bubble. It cannot be stopped or given subtests
from inside, and a wait on its context stops the fake clock. Under
Options.Synctest every test is in a bubble, and can start no subtest.`, checkBubble)

func checkBubble(p *pass, r *model.Run) {
	for _, e := range r.Events {
		if problem := p.problemInBubble(e); problem != "" && p.inBubble(e) {
			p.blame(e, e.Node, nil, "%s %s", calleeText(e.Node), problem)
		} else if effectOf(e) == nests && p.options[r].has("Synctest") && e.Target == e.Test && e.Test.IsMethod() && !isSelective(e) {
			p.blame(e, e.Node, nil, "%s cannot start a subtest under Options.Synctest: %s", calleeText(e.Node), howToSplit(e.Test))
		}
	}
}

// howToSplit says how t can have several cases without subtests.
func howToSplit(t *model.T) string {
	if t.IsRow() {
		return "make each case a row of this table"
	}
	return "return a table from suite.Rows, whose rows each get a bubble"
}

// problemInBubble says why e must not run inside synctest.Test, or returns "".
func (p *pass) problemInBubble(e *model.Event) string {
	switch name := e.LibraryMethod(model.OnSuite, model.OnT, model.OnPlainT); {
	case p.stopsTest(e):
		if p.isPlainGoroutine(e.Scope.Owner()) {
			return "" // No T would do there, as gostop says.
		}
		return "cannot stop the test from inside synctest.Test: use the bubble's own *testing.T"
	case name == "" || p.isRebound(e.Operand()):
	case effectOf(e) == nests:
		return "cannot start a subtest inside synctest.Test: call synctest.Test in the subtest"
	case name == "Context":
		return "belongs outside synctest.Test, so a wait on it stops the fake clock: use the Context of the bubble's own *testing.T"
	case name == "Go":
		return "is awaited outside synctest.Test, which crashes the binary: use a go statement"
	}
	return ""
}

// inBubble reports whether e runs within the function that is given to
// synctest.Test. A cleanup of the suite's test runs after it.
func (p *pass) inBubble(e *model.Event) bool {
	for scope := e.Scope.Owner(); ; scope = scope.Parent.Owner() {
		switch {
		case p.isGivenTo(scope, "testing/synctest.Test"):
			return true
		case !p.isPlainGoroutine(scope):
			return false
		}
	}
}
