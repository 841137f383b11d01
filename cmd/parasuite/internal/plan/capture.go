package plan

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// capturedWrite returns a local variable of SetupSuite, or of its helpers, that
// is assigned by the closure which e enters. All tests would share it.
func capturedWrite(e *model.Event) *types.Var {
	lit, ok := e.Node.(*ast.FuncLit)
	if !ok || e.Op != model.Enter || e.Scope.Kind != model.Stored || e.Scope.Instance.Level != model.SuiteLevel {
		return nil
	}
	for node := range ast.Preorder(lit) {
		for _, lhs := range model.AssignedBy(node) {
			v := model.RootVar(e.Scope.Pkg.Info, lhs)
			if v != nil && v.Kind() == types.LocalVar && v.Pos() < lit.Pos() {
				return v
			}
		}
	}
	return nil
}
