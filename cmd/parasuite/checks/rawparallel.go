package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var rawParallel = suiteAnalyzer("rawparallel", `report s.T().Parallel() in a suite that uses Acquire or SuiteOptions

Limits, timeouts and Options.Serial see a pause only if s.Parallel makes it.`, checkRawParallel)

func checkRawParallel(p *pass, r *run) {
	const format = "%s cannot see a pause made by %s: call Parallel on the suite"
	control := controlOf(r)
	for _, s := range r.steps {
		switch {
		case control == "" || s.method(model.OnT) != "Parallel":
		case clashesWithAcquire(s):
			p.report(s.Node, nil, format+", and Acquire only after it in the same test", control, calleeText(s.Node))
		default:
			p.report(s.Node, p.parallelOnSuite(s.Node), format, control, calleeText(s.Node))
		}
	}
}

// clashesWithAcquire reports whether the library would refuse to pause at s,
// in a holder, or would then refuse an ancestor's Acquire.
func clashesWithAcquire(s *step) bool {
	if own := s.target.acquire; own != nil && own.index < s.index {
		return true
	}
	return s.target.parent.nearest(func(t *test) bool { return t.acquire != nil && t.acquire.index > s.index }) != nil
}

// controlOf names something in r that needs to see pauses, or returns "".
func controlOf(r *run) string {
	switch {
	case r.options.Method != nil:
		return "SuiteOptions"
	case slices.ContainsFunc(r.tests, (*test).isHolder):
		return "Acquire"
	}
	return ""
}

func (p *pass) parallelOnSuite(call ast.Node) fix {
	s := p.instanceOf(call)
	if s == nil || !p.hasLibraryMethod(p.TypesInfo.TypeOf(s), "Parallel") {
		return nil
	}
	return newFix("Call Parallel on the suite", replace(receiver(call), types.ExprString(s)))
}
