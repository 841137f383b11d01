package checks

import (
	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var processState = packageAnalyzer("processstate", `report Setenv, Chdir and signals in a parallel test

The environment and the working directory belong to the whole process. The
methods of the suite and of testing.T refuse to change them in a parallel test;
the functions of package os change them for every test that is running. A
signal that a test sends to its process reaches all that listen. An isolated
test has the process to itself.`, checkProcessState)

func checkProcessState(p *pass) {
	for _, r := range p.runs {
		p.checkEnvironment(r)
	}
	p.checkSignals()
}

func (p *pass) checkEnvironment(r *model.Run) {
	entry := p.parallelEntry(r.Suite)
	for _, e := range r.Events {
		if isCheckedChange(e) && e.Target == e.Test && !isSelective(e) {
			if remedy := p.howToAllow(r, e, entry); remedy != "" {
				p.blame(e, e.Node, nil, "%s fails in a parallel test: %s", calleeText(e.Node), remedy)
			}
		}
	}
	// A parallel entry function is not enough here: what runs beside the suite
	// may have no use for the variable.
	for _, e := range p.unguarded[r] {
		if isRawChange(e) && e.ParallelBelow(r.Tests[0]) != nil && !isSelective(e) {
			p.blame(e, e.Node, nil, "%s changes the whole process under other parallel tests: %s", calleeText(e.Node), p.howToRunAlone(r, e))
		}
	}
}

func isCheckedChange(e *model.Event) bool {
	name := e.LibraryMethod(model.OnSuite, model.OnT, model.OnPlainT)
	return name == "Setenv" || name == "Chdir"
}

func isRawChange(e *model.Event) bool { return e.Op == model.Call && facts.ChangesProcess(e.Callee) }

// howToAllow says how to keep package testing from refusing e. It is "" if it would not.
func (p *pass) howToAllow(r *model.Run, e *model.Event, parallelEntry string) string {
	isolated := p.isIsolated(r, e.Test)
	switch pause := e.Test.Pause; {
	case e.ParallelBelow(r.Tests[0]) != nil, parallelEntry != "" && !isolated:
		return p.howToRunAlone(r, e)
	case e.Test.Parent == nil && p.testFuncOf(r.Suite).pausesLast && !isolated:
		return "remove the call of Parallel from " + p.testFuncOf(r.Suite).name + p.orIsolate(r, e)
	case e.ParallelBelow(nil) != nil && !isolated:
		return howToSerialize(r.Tests[0], e)
	case pause != nil && pause.Follows(e) && e.Test.IsMethod(): // The two calls are refused in either order.
		return howToSerialize(e.Test, e) + p.orIsolate(r, e)
	case pause != nil && pause.Follows(e) && (e.Test.Parent != nil || !isolated):
		return howToSerialize(e.Test, e)
	}
	return ""
}
