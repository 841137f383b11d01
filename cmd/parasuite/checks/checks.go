// Package checks holds the analyzers of "parasuite vet", which find what makes
// a suite unsafe to run in parallel.
//
// Each follows calls to the helpers of a suite within one package, reads its
// SuiteOptions, and stays silent when it is unsure. None uses facts, so a
// driver needs the source of no other package.
package checks

import (
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
)

// All returns the analyzers, in name order.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		deadContext, earlyDefer, loopVar, outerInstance, processState, rawParallel, sharedWrite, zeroField,
	}
}

// newAnalyzer returns an analyzer that calls check for each suite of a package.
func newAnalyzer(name, doc string, check func(*pass, *run)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     name,
		Doc:      doc,
		URL:      "https://github.com/parasuite/parasuite/blob/main/docs/vet.md#" + name,
		Requires: []*analysis.Analyzer{inspect.Analyzer, tracer},
		Run: func(base *analysis.Pass) (any, error) {
			p := &pass{
				Pass:   base,
				traces: base.ResultOf[tracer].(*traces),
				root:   base.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root(),
			}
			for _, r := range p.runs {
				check(p, r)
			}
			p.flush()
			return nil, nil
		},
	}
}
