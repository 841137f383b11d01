package checks

import (
	"go/ast"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var goStop = suiteAnalyzer("gostop", `report Require and Fatal in a goroutine that s.Go did not start

They end only the goroutine that calls them. The test goes on, and may wait for
that goroutine for ever. If the test has ended, the binary panics.`, checkGoStop)

func checkGoStop(p *pass, r *model.Run) {
	for _, e := range r.Events {
		if p.stopsTest(e) && p.isPlainGoroutine(e.Scope.Owner()) {
			p.blame(e, e.Node, nil, "%s stops only this goroutine, not the test: %s", calleeText(e.Node), p.howToStop(e))
		}
	}
}

// howToStop does not name the suite's Error, which asserts that there is an error.
func (p *pass) howToStop(e *model.Event) string {
	const goOn = "report with Assert() or T().Error"
	switch {
	case slices.Contains(model.SkipMethods, e.Callee.Name()):
		return "skip on the test's own goroutine"
	case p.inBubble(e):
		return goOn
	}
	return "start it with the suite's Go, or " + goOn
}

// stopsTest reports whether e is sure to be a call that may end its goroutine
// on behalf of one of the suite's tests.
func (p *pass) stopsTest(e *model.Event) bool {
	return effectOf(e) == stops && e.Callee.Name() != "New" && !p.isRebound(e.Operand())
}

func (p *pass) isPlainGoroutine(scope *model.Scope) bool {
	const group = "(*golang.org/x/sync/errgroup.Group)."
	_, isGo := scope.Site.(*ast.GoStmt)
	return isGo || p.isGivenTo(scope, "(*sync.WaitGroup).Go", group+"Go", group+"TryGo", "time.AfterFunc", "context.AfterFunc")
}

// isGivenTo reports whether scope is a closure or a method value that is written
// as an argument of a function with one of the full names.
func (p *pass) isGivenTo(scope *model.Scope, fullNames ...string) bool {
	return scope.Kind == model.Stored && p.calls(p.cursor(scope.Site).Parent().Node(), fullNames...)
}
