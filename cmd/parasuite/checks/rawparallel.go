package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var rawParallel = suiteAnalyzer("rawparallel", `report s.T().Parallel() in a suite that uses Acquire or SuiteOptions

Limits, timeouts, Options.Serial and Options.Ordered see a pause only if
s.Parallel makes it.`, checkRawParallel)

func checkRawParallel(p *pass, r *model.Run) {
	const format = "%s cannot see a pause made by %s: call Parallel on the suite"
	control := p.controlOf(r)
	for _, e := range r.Events {
		switch {
		case control == "" || e.LibraryMethod(model.OnT) != "Parallel":
		case clashesWithAcquire(e):
			p.report(e.Node, nil, format+", and Acquire only after it in the same test", control, calleeText(e.Node))
		default:
			p.report(e.Node, p.parallelOnSuite(e.Node), format, control, calleeText(e.Node))
		}
	}
}

// clashesWithAcquire reports whether the library would refuse to pause at e,
// in a holder, or would then refuse an ancestor's Acquire.
func clashesWithAcquire(e *model.Event) bool {
	if own := e.Target.Acquire; own != nil && own.Index < e.Index {
		return true
	}
	return e.Target.Parent.Nearest(func(t *model.T) bool { return t.Acquire != nil && t.Acquire.Index > e.Index }) != nil
}

// controlOf names something in r that needs to see pauses, or returns "".
func (p *pass) controlOf(r *model.Run) string {
	switch {
	case p.options[r].needPauses():
		return "SuiteOptions"
	case slices.ContainsFunc(r.Tests, (*model.T).IsHolder):
		return "Acquire"
	}
	return ""
}

// needPauses reports whether one of the options may need to see pauses.
func (o options) needPauses() bool {
	return o.Opaque || len(without(slices.Concat(o.Set, o.Unsure), "Inherit", "TearDownFirst")) > 0
}

func (p *pass) parallelOnSuite(call ast.Node) fix {
	s := p.instanceOf(call)
	if s == nil || !p.hasLibraryMethod(p.TypesInfo.TypeOf(s), "Parallel") {
		return nil
	}
	return newFix("Call Parallel on the suite", replace(model.Receiver(call), types.ExprString(s)))
}
