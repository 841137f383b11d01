package facts

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// indexFlag notes the default of a variable that call binds to a flag.
func (x *Facts) indexFlag(info *types.Info, call *ast.CallExpr) {
	if len(call.Args) == 4 && IsFunc(model.Callee(info, call), "flag", "BoolVar", "StringVar") {
		if v := model.RootVar(info, call.Args[0]); v != nil && isGlobal(v) {
			x.globalAt(v.Pos()).flagDefault = info.Types[call.Args[2]].Value
		}
	}
}

// withoutFlags returns the value that cond has in a run of go test with no
// flags, if flags decide it.
func (r *reader) withoutFlags(cond ast.Expr) (value, known bool) {
	v := r.defaultOf(r.info, cond)
	known = v != nil && v.Kind() == constant.Bool
	return known && constant.BoolVal(v), known
}

// returnsWithoutFlag reports whether only a flag lets a function go on past stmt.
func (r *reader) returnsWithoutFlag(stmt ast.Stmt) bool {
	guard, ok := stmt.(*ast.IfStmt)
	if !ok || len(guard.Body.List) == 0 {
		return false
	}
	_, returns := guard.Body.List[len(guard.Body.List)-1].(*ast.ReturnStmt)
	value, _ := r.withoutFlags(guard.Cond)
	return returns && value
}

// defaultOf returns the value of e when no flag is given, or nil if that is unknown.
func (x *Facts) defaultOf(info *types.Info, e ast.Expr) constant.Value {
	switch e := ast.Unparen(e).(type) {
	case *ast.StarExpr:
		return x.defaultOf(info, e.X)
	case *ast.UnaryExpr:
		if v := x.defaultOf(info, e.X); v != nil && e.Op == token.NOT {
			return constant.UnaryOp(e.Op, v, 0)
		}
	case *ast.BinaryExpr:
		return x.defaultOfBinary(info, e)
	case *ast.CallExpr:
		return defaultOfCall(info, e)
	case *ast.SelectorExpr:
		return x.defaultOf(info, e.Sel)
	case *ast.Ident:
		if v, ok := info.Uses[e].(*types.Var); ok && isGlobal(v) {
			return x.defaultOfGlobal(x.global(x.Variable(v)))
		}
	}
	return nil
}

func (x *Facts) defaultOfGlobal(g *global) constant.Value {
	switch {
	case g.assigned:
		return nil
	case g.flagDefault == nil && g.value != nil:
		return x.defaultOf(g.initializer.pkg.Info, g.value)
	}
	return g.flagDefault
}

func defaultOfCall(info *types.Info, call *ast.CallExpr) constant.Value {
	switch fn := model.Callee(info, call); {
	case IsFunc(fn, "flag", "Bool", "String") && len(call.Args) == 3:
		return info.Types[call.Args[1]].Value
	case IsFunc(fn, "os", "Getenv"):
		if name, _ := constantString(info, call.Args[0]); updatesGoldenFiles(name) {
			return constant.MakeString("")
		}
	}
	return nil
}

func (x *Facts) defaultOfBinary(info *types.Info, e *ast.BinaryExpr) constant.Value {
	left := x.defaultOf(info, e.X)
	switch e.Op {
	case token.EQL, token.NEQ:
		if right := info.Types[e.Y].Value; left != nil && right != nil && left.Kind() == right.Kind() {
			return constant.MakeBool(constant.Compare(left, e.Op, right))
		}
	case token.LAND, token.LOR:
		right, decisive := x.defaultOf(info, e.Y), constant.MakeBool(e.Op == token.LOR)
		if left == decisive || right == decisive {
			return decisive
		} else if left != nil {
			return right
		}
	}
	return nil
}
