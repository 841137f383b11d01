package plan

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A suite's core is what it embeds of its library: testify's Suite before the
// move, and the library's Basic or Suite[T, G] after it.

// Basic reports whether f is to embed Basic, rather than Suite[T, G].
func (f *Family) Basic() bool { return len(f.InG()) == 0 && f.ownBasic == nil }

// InG returns the fields that move to G.
func (f *Family) InG() []Field {
	return slices.DeleteFunc(slices.Clone(f.Shared), func(field Field) bool { return len(field.Makers) > 0 })
}

// core returns the name of the library's type that f is to embed.
func (f *Family) core() string {
	if f.Basic() {
		return "Basic"
	}
	return "Suite"
}

func (f *Family) withOwnBasic() *Suite {
	for _, s := range f.Suites {
		if obj, index, _ := types.LookupFieldOrMethod(s.Obj.Type(), true, nil, "Basic"); obj != nil || index != nil {
			return s
		}
	}
	return nil
}

func (f *Family) whyNotBasic() string {
	if f.ownBasic != nil {
		return f.ownBasic.Name() + " has a Basic of its own"
	}
	return fmt.Sprintf("its tests share %s through G", f.InG()[0].Var.Name())
}

// needsBasic refuses code that only Basic supports. The problem completes the
// sentence "Suite[T, G] …".
func (f *Family) needsBasic(node ast.Node, problem, remedy string) *Reason {
	if f.Basic() {
		return nil
	}
	return because(node.Pos(), "the suite must embed Suite[T, G], since %s, and that %s; %s", f.whyNotBasic(), problem, remedy)
}

// planCore follows the uses of the core of s as a value of its own.
func (p coreUses) planCore(s *Suite) *Reason {
	return firstReason(p.Mentions(s.Suite), func(m model.Mention) *Reason {
		if lit, ok := m.Expr.(*ast.CompositeLit); ok {
			return checkGivenCore(m.Pkg.Info, lit)
		}
		if sel := m.Selection(); sel != nil && sel.Kind() == types.FieldVal && isCore(sel.Obj().(*types.Var)) {
			return p.followCore(s.family, m.Up())
		}
		return nil
	})
}

// checkGivenCore requires a suite's literal to make its own core, if it has one.
func checkGivenCore(info *types.Info, lit *ast.CompositeLit) *Reason {
	for field, elt := range model.Elements(info, lit) {
		if value := model.ValueOf(elt); isCore(field) && !isNew(info, value) {
			return because(value.Pos(), "this Suite comes from elsewhere, but each test will have its own; leave the field out")
		}
	}
	return nil
}

// isNew reports whether e is T{…}, &T{…} or new(T).
func isNew(info *types.Info, e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return isNew(info, e.X)
	case *ast.CallExpr:
		return info.Types[e.Fun].IsBuiltin() && info.Types[e.Args[0]].IsType()
	case *ast.CompositeLit:
		return true
	}
	return false
}

// followCore notes m, a core or a pointer to one, and the helper that it goes to.
func (p coreUses) followCore(f *Family, m model.Mention) *Reason {
	f.Cores = append(f.Cores, m)
	switch parent := m.Parent().(type) {
	case *ast.ParenExpr, *ast.UnaryExpr, *ast.StarExpr:
		return p.followCore(f, m.Up())
	case *ast.CallExpr:
		if fn := p.Func(model.Callee(m.Pkg.Info, parent)); fn != nil && model.CoreLibrary(m.Target()) != "" {
			return p.planHelper(f, fn, slices.Index(parent.Args, m.Expr), m)
		}
	}
	return nil
}
