package rewrite

import (
	"fmt"
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// subtest gives the callback of Run its instance.
func (r *rewriter) subtest(sub plan.Subtest, basic bool) {
	file, call := r.at(sub.Call), sub.Call
	if sub.ViaBase && !basic {
		file.replace(call.Pos(), call.Lparen+1, fmt.Sprintf("%sSubtest(%s, ", file.qualifier(call.Pos()), sub.Self.Name()))
	}
	switch callback := call.Args[len(call.Args)-1].(type) {
	case *ast.FuncLit:
		file.addSelf(callback, sub.Self)
	case *ast.SelectorExpr:
		if r.SlotOf(file.Pkg.Info, callback) == nil {
			file.replace(callback.X.Pos(), callback.X.End(), "("+file.typeName(sub.Self.Type())+")")
		}
	}
}

// thread passes the instance to the closures in slot.
func (r *rewriter) thread(slot *model.Slot) {
	for _, lit := range slot.Literals {
		r.at(lit.Node).addSelf(lit.Node, lit.Self)
	}
	if slot.Type != nil {
		file, self := r.at(slot.Type), slot.Literals[0].Self
		param := file.typeName(self.Type())
		if !hasUnnamed(slot.Type.Params) {
			param = self.Name() + " " + param
		}
		file.insert(slot.Type.Params.Opening+1, param+comma(slot.Type.Params.List))
	}
	for _, call := range slot.Calls {
		r.at(call.Node).insert(call.Node.Lparen+1, call.Self.Name()+comma(call.Node.Args))
	}
}

// addSelf gives lit a first parameter that hides self.
func (f *File) addSelf(lit *ast.FuncLit, self *types.Var) {
	name, params := self.Name(), lit.Type.Params
	redeclared := f.Pkg.Types.Scope().Innermost(lit.Body.Lbrace).Lookup(name) != nil
	if (redeclared || f.lookup(name, lit.Pos()) != self) && !f.uses(lit, self) {
		name = "_" // The function has another use for the name.
	}
	f.insert(params.Opening+1, name+" "+f.typeName(self.Type())+comma(params.List))
	for _, param := range params.List {
		if len(param.Names) == 0 {
			f.insert(param.Pos(), "_ ")
		}
	}
}

func (f *File) uses(within ast.Node, v *types.Var) bool {
	return model.Has(within, func(id *ast.Ident) bool { return f.Pkg.Info.Uses[id] == v })
}

func hasUnnamed(params *ast.FieldList) bool {
	return len(params.List) > 0 && len(params.List[0].Names) == 0
}

func comma[E any](rest []E) string {
	if len(rest) == 0 {
		return ""
	}
	return ", "
}
