package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// mayHave reports whether r may run with the named option. A suite that only other
// packages can run may be embedded there beside any.
func (p *pass) mayHave(r *model.Run, option string) bool {
	switch opts := r.Options; {
	case len(r.Suite.Entries) == 0 && !p.isInTestFile(r.Suite.Obj.Pos()):
		return true
	case opts.Literal != nil:
		return slices.Contains(optionsIn(opts.Literal), option)
	default:
		return opts.Method != nil
	}
}

// optionsIn returns the keys of lit.
func optionsIn(lit *ast.CompositeLit) (names []string) {
	for _, elt := range lit.Elts {
		if kv, ok := elt.(*ast.KeyValueExpr); ok {
			names = append(names, types.ExprString(kv.Key))
		}
	}
	return names
}

// settlePauses corrects which tests of r pause: Parallel does nothing on a method of an Ordered suite.
func settlePauses(r *model.Run) {
	for _, t := range r.Tests {
		if r.Options.Ordered && t.IsMethod() && t.Pause != nil && t.Pause.On == model.OnSuite {
			t.Pause = nil
		}
	}
}

// waitsForSubtests reports whether subtests of t may still have to run when its body has returned.
func waitsForSubtests(t *model.T) bool { return slices.ContainsFunc(t.Children, (*model.T).MayPause) }
