package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var rawParallel = newAnalyzer("rawparallel", `report s.T().Parallel() in a suite that uses Acquire or SuiteOptions

Limits, timeouts and Options.Serial see a pause only if s.Parallel makes it.`, checkRawParallel)

func checkRawParallel(p *pass, r *run) {
	control := controlOf(r)
	for _, s := range r.steps {
		if control != "" && s.method(model.OnT) == "Parallel" {
			p.report(s.Node, p.parallelOnSuite(s.Node),
				"%s cannot see a pause made by %s: call Parallel on the suite", control, calleeText(s.Node))
		}
	}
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
