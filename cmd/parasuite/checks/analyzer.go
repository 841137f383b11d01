package checks

import (
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
)

// suiteAnalyzer returns an analyzer that calls check for each suite of a package.
func suiteAnalyzer(name, doc string, check func(*pass, *run)) *analysis.Analyzer {
	return packageAnalyzer(name, doc, func(p *pass) {
		for _, r := range p.runs {
			check(p, r)
		}
	})
}

// packageAnalyzer returns an analyzer that calls check once for each package.
func packageAnalyzer(name, doc string, check func(*pass)) *analysis.Analyzer {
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
			check(p)
			p.flush()
			return nil, nil
		},
	}
}
