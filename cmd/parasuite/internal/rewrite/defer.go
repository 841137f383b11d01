package rewrite

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// deferToCleanup turns a defer statement into a call of Cleanup. A defer
// evaluates its operands at once, so those that could change go to variables.
func (r *rewriter) deferToCleanup(d plan.Defer) {
	file, call := r.at(d.Stmt), d.Stmt.Call
	if slices.Contains(file.converted, d.Stmt) {
		return
	}
	file.converted = append(file.converted, d.Stmt)
	cleanup := d.T.Name() + ".Cleanup("
	if types.AssignableTo(file.Pkg.Info.TypeOf(call.Fun), types.NewSignatureType(nil, nil, nil, nil, nil, false)) && !file.isBuiltin(call.Fun) {
		file.replace(d.Stmt.Pos(), call.Pos(), cleanup)
		file.replace(call.Lparen, call.End(), ")")
		return
	}
	saved := file.save(d, call.Fun, "deferred")
	for _, arg := range call.Args {
		saved += file.save(d, arg, "deferredArg")
	}
	file.replace(d.Stmt.Pos(), call.Pos(), saved+cleanup+"func() { ")
	file.insert(call.End(), " })")
}

func (f *File) isBuiltin(e ast.Expr) bool { return f.Pkg.Info.Types[e].IsBuiltin() }

// save returns a statement that keeps e in a variable, which replaces it. If e
// cannot change, it does neither.
func (f *File) save(d plan.Defer, e ast.Expr, base string) string {
	if f.stable(d, e) {
		return ""
	}
	name := numbered(base, func(name string) bool { return !model.HasName(d.Func, name) && !slices.Contains(f.saved, name) })
	f.saved = append(f.saved, name)
	f.replace(e.Pos(), e.End(), name)
	return name + " := " + f.text(e) + "\n"
}

// stable reports whether e has the same value after the test as at the defer.
func (f *File) stable(d plan.Defer, e ast.Expr) bool {
	info := f.Pkg.Info
	if tv := info.Types[e]; tv.Value != nil || tv.IsNil() || tv.IsBuiltin() {
		return true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.FuncLit:
		return true
	case *ast.Ident:
		v, isVar := info.Uses[e].(*types.Var)
		return !isVar || f.unchanging(d, v)
	case *ast.SelectorExpr:
		sel := info.Selections[e]
		if sel == nil {
			return f.stable(d, e.Sel)
		}
		return sel.Kind() == types.MethodVal && f.stable(d, e.X)
	}
	return false
}

// unchanging reports whether v is a local variable that only its declaration
// sets. A loop's variables count as changing, as they do before Go 1.22.
func (f *File) unchanging(d plan.Defer, v *types.Var) bool {
	_, isBasic := v.Type().Underlying().(*types.Basic)
	if v.Pos() < d.Func.Pos() || v.Pos() > d.Func.End() || !isBasic && !model.IsReference(v.Type()) {
		return false
	}
	declares := func(loop *ast.RangeStmt) bool { return loop.Pos() < v.Pos() && v.Pos() < loop.Body.Pos() }
	return !f.facts.IsReassigned(f.Pkg, v, d.Func) && !model.Has(d.Func, declares)
}
