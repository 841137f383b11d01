package plan

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// pointerMakers returns the expressions new(S) and S{…} that make the suite which
// owns field, if a pointer to the field can be set in all of them. Otherwise it
// returns nil. Tests can then share an embedded struct through that pointer, which
// unlike G leaves every use of its fields and methods as it is.
func (p fields) pointerMakers(field Field) (makers []ast.Expr) {
	s := field.Owner
	if _, isStruct := field.Var.Type().Underlying().(*types.Struct); !isStruct || !field.Var.Embedded() || s.IsBase {
		return nil
	}
	for _, m := range p.Mentions(s.Suite) {
		if p.Selects(m, field.Var) && p.checkEditable(m.Expr.Pos()) != nil {
			return nil
		}
		t := m.Pkg.Info.Types[m.Expr]
		if lit, ok := m.Expr.(*ast.CompositeLit); ok && (lit.Type == nil || sets(lit, field.Var.Name())) {
			return nil
		}
		if _, inPointer := m.Parent().(*ast.StarExpr); !t.IsType() || inPointer || model.IsReference(t.Type) {
			continue
		}
		// In another file, the field's type might need another import.
		maker := m.Up().Expr
		if !isNew(m.Pkg.Info, maker) || p.ws.File(maker.Pos()) != p.ws.File(s.Spec.Pos()) {
			return nil
		}
		makers = append(makers, maker)
	}
	return makers
}
