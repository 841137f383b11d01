package checks

import (
	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var processState = suiteAnalyzer("processstate", `report Setenv and Chdir in a parallel test

The environment and the working directory belong to the whole process. The
methods of the suite and of testing.T refuse to change them in a parallel test;
the functions of package os change them for every test that is running.`, checkProcessState)

func checkProcessState(p *pass, r *model.Run) {
	entry := p.parallelEntry(r.Suite)
	for _, e := range r.Events {
		if isCheckedChange(e) && e.Target == e.Test && !isSelective(e) {
			if remedy := howToAllow(e, entry); remedy != "" {
				p.blame(e, e.Node, nil, "%s fails in a parallel test: %s", calleeText(e.Node), remedy)
			}
		}
	}
	// A parallel entry function is not enough here: what runs beside the suite
	// may have no use for the variable.
	for _, e := range unguarded(r) {
		if t := e.ParallelBelow(r.Tests[0]); t != nil && isRawChange(e) && !isSelective(e) {
			p.blame(e, e.Node, nil, "%s changes the whole process under other parallel tests: %s", calleeText(e.Node), howToSerialize(t, e))
		}
	}
}

func isCheckedChange(e *model.Event) bool {
	name := e.LibraryMethod(model.OnSuite, model.OnT, model.OnPlainT)
	return name == "Setenv" || name == "Chdir"
}

func isRawChange(e *model.Event) bool { return e.Op == model.Call && facts.ChangesProcess(e.Callee) }

// howToAllow says how to keep package testing from refusing e. It is "" if it would not.
func howToAllow(e *model.Event, parallelEntry string) string {
	if parallelEntry != "" {
		return "remove the call of Parallel from " + parallelEntry
	}
	if t := e.ParallelBelow(nil); t != nil {
		return howToSerialize(t, e)
	}
	// The two calls are refused in either order.
	if pause := e.Test.Pause; pause != nil && pause.Follows(e) {
		return howToSerialize(e.Test, e)
	}
	return ""
}
