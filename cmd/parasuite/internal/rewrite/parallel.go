package rewrite

import (
	"go/ast"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// parallel rewrites the calls by which the tests of s pause.
func (r *rewriter) parallel(s *plan.Suite) {
	for _, pause := range s.Pauses {
		r.at(pause.T).replace(pause.T.Fun.(*ast.SelectorExpr).X.End(), pause.T.End(), "")
	}
}
