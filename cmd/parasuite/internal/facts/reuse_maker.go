package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// makesNew reports whether each function that fun may denote returns only suites
// that it has made.
func (x *Facts) makesNew(pkg *model.Package, fun ast.Expr) bool {
	if _, known := x.makers[fun]; !known {
		x.makers[fun] = false // For a recursive call.
		x.makers[fun] = x.allMakeNew(pkg, fun)
	}
	return x.makers[fun]
}

func (x *Facts) allMakeNew(pkg *model.Package, fun ast.Expr) bool {
	if lit, ok := ast.Unparen(fun).(*ast.FuncLit); ok {
		return x.returnsNew(pkg, lit)
	}
	if src := x.prog.Func(model.Callee(pkg.Info, &ast.CallExpr{Fun: fun})); src != nil {
		return x.returnsNew(src.Pkg, src.Decl)
	}
	v := Variable(pkg.Info, lastName(fun))
	return v != nil && len(x.Assignments(pkg, v)) > 0 && v.Kind() != types.ParamVar &&
		!slices.ContainsFunc(x.Assignments(pkg, v), func(a Assignment) bool { return a.Value == nil || !x.makesNew(pkg, a.Value) })
}

func (x *Facts) returnsNew(pkg *model.Package, fn ast.Node) bool {
	reused := false
	for ret := range ownNodes[*ast.ReturnStmt](fn) {
		o := origins{x, map[*types.Var]*bool{}}
		reused = reused || len(ret.Results) == 0
		for _, result := range ret.Results {
			o.follow(pkg, result, &reused)
		}
		for v := range o.readBy {
			reused = reused || v.Pos() < fn.Pos()
		}
	}
	return !reused
}
