package checks

import (
	"fmt"
	"go/ast"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// suiteAnalyzer returns an analyzer that calls check for each suite of a package.
func suiteAnalyzer(name, doc string, check func(*pass, *model.Run)) *analysis.Analyzer {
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
				Pass:      base,
				check:     name,
				ignored:   map[*ast.File]map[int][]string{},
				testFuncs: map[*model.Suite]testFunc{},
				traces:    base.ResultOf[tracer].(*traces),
				root:      base.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root(),
			}
			if p.incomplete != nil {
				return nil, p.incomplete
			}
			p.mu.Lock()
			defer p.mu.Unlock()
			check(p)
			p.flush()
			return nil, nil
		},
	}
}

// tracer does the work that the checks share.
var tracer = &analysis.Analyzer{
	Name:       "parasuitetrace",
	Doc:        "list what each suite of a package does",
	Requires:   []*analysis.Analyzer{outliner},
	ResultType: reflect.TypeFor[*traces](),
	Run:        func(p *analysis.Pass) (any, error) { return trace(p), nil },
}

// traces is what the suites of a package do.
type traces struct {
	mu sync.Mutex // held by a check, since a driver may run several at once
	*source
	runs      []*model.Run
	options   map[*model.Run]options
	unguarded map[*model.Run][]*model.Event // the events at which no lock can be held

	// incomplete says where a trace was given up. Each check returns it, since
	// drivers do not print the error of an analyzer that others only require.
	incomplete error
}

func trace(p *analysis.Pass) *traces {
	t := &traces{
		source:    p.ResultOf[outliner].(func() *source)(),
		options:   map[*model.Run]options{},
		unguarded: map[*model.Run][]*model.Event{},
	}
	isBase := map[*model.Suite]bool{}
	for _, s := range t.prog.Suites {
		for _, base := range s.Bases {
			isBase[base] = true
		}
	}
	for _, s := range t.prog.Suites {
		if s.Library == model.Parasuite && (len(s.Entries) > 0 || !isBase[s]) {
			t.add(s)
		}
	}
	for _, r := range t.runs {
		if r.Overflow != nil && t.incomplete == nil {
			t.incomplete = fmt.Errorf("%s: %s cannot be checked: %s", p.Fset.Position(r.Overflow.Node.Pos()), r.Suite.Name(), model.OverflowText)
		}
	}
	return t
}

func (t *traces) add(s *model.Suite) {
	opts := t.optionsOf(s)
	r := t.prog.RunWith(s, opts.forModel(t.prog, s))
	t.runs, t.options[r] = append(t.runs, r), opts
	t.settlePauses(r)
	t.unguarded[r] = t.findUnguarded(r)
}
