package checks

import (
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var cleanupStop = suiteAnalyzer("cleanupstop", `report a T().Cleanup that can stop a test with parallel subtests

If a plain cleanup calls Fatal or Skip after parallel subtests, Go drops the
report of that test and its subtests. The suite's own Cleanup keeps it.`, checkCleanupStop)

func checkCleanupStop(p *pass, r *model.Run) {
	const format = "Go drops the report of a test with parallel subtests if %s stops it in this cleanup: use the suite's Cleanup"
	waits := map[*model.T]bool{}
	for _, t := range r.Tests {
		waits[t] = waitsForSubtests(t)
	}
	for _, e := range r.Events {
		cause := e.Scope.Owner().Cause
		if cause == nil || cause.LibraryMethod(model.OnT) != "Cleanup" || !waits[e.Test] || !p.stopsTest(e) {
			continue
		}
		if fix := p.cleanupOnSuite(cause); fix != nil {
			p.report(cause.Node, fix, format, calleeText(e.Node))
		} else {
			p.blame(cause, cause.Node, nil, format, calleeText(e.Node))
		}
	}
}

func (p *pass) cleanupOnSuite(call *model.Event) fix {
	s := p.instanceOf(call.Node)
	if s == nil || !p.hasLibraryMethod(p.TypesInfo.TypeOf(s), "Cleanup") {
		return nil
	}
	return newFix("Call Cleanup on the suite", replace(model.Receiver(call.Node), types.ExprString(s)))
}
