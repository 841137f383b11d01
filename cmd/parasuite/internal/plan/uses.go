package plan

import (
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkUses looks at every use of s, whether or not a test reaches it.
func (p callbacks) checkUses(s *Suite) *Reason {
	return firstReason(p.Mentions(s.Suite), func(m model.Mention) *Reason {
		if m.Pkg.Info.Types[m.Expr].IsType() {
			return declarations(p).checkEmbedder(m)
		}
		if v := model.RootVar(m.Pkg.Info, m.Expr); v != nil && v.Kind() == types.PackageVar {
			return because(m.Expr.Pos(), "the suite is kept in the package variable %s, which cannot follow each test's instance; use the receiver", v.Name())
		}
		if sel := m.Selection(); sel != nil && model.CoreLibrary(sel.Type()) != "" {
			m = m.Up()
		}
		if model.StartsSubtest(selectedMethod(m)) {
			return p.planSubtest(s.family, m)
		}
		return nil
	})
}

// selectedMethod returns the method that is selected from m, or nil.
func selectedMethod(m model.Mention) *types.Func {
	if sel := m.Selection(); sel != nil {
		fn, _ := sel.Obj().(*types.Func)
		return fn
	}
	return nil
}
