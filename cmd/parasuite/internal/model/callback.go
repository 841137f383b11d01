package model

import (
	"go/ast"
	"go/types"
	"slices"
)

// callbackKind says how fn runs its argument arg. It is Stored if that is
// unknown, or arg is no function.
func (w *walker) callbackKind(fn callee, arg ast.Expr) Kind {
	if fn.obj == nil || !is[*types.Signature](w.info().TypeOf(arg)) {
		return Stored
	}
	name, onT := fn.obj.Name(), fn.recv.on == OnT || fn.recv.on == OnPlainT
	switch {
	case StartsSubtest(fn.obj) && (fn.recv.on == OnSuite || name == "Subtest"):
		return w.subtestKind(fn.obj, arg)
	case isRows(fn.obj) && w.scope.ListsRows():
		return Subtest
	case w.Func(fn.obj) != nil && LibraryOf(fn.obj) == "":
		return Stored
	case name == "Run" && onT:
		return PlainSubtest
	case name == "Cleanup" && (onT || fn.recv.on == OnSuite):
		return Cleanup
	case name == "Go" && fn.recv.on == OnSuite:
		return Goroutine
	case isOnceDo(fn.obj) || CallsAtOnce(fn.obj):
		return Helper
	}
	return Stored
}

// subtestKind is Subtest unless run is the method of Basic, and would refuse arg.
func (w *walker) subtestKind(run *types.Func, arg ast.Expr) Kind {
	if LibraryOf(run) == Parasuite && InstanceParam(w.info().TypeOf(arg)) == nil {
		return Stored
	}
	return Subtest
}

// InstanceParam returns the parameter of t, if that is the type of a function
// with one parameter and no result, as a subtest's callback must be. Otherwise
// it returns nil.
func InstanceParam(t types.Type) *types.Var {
	if sig, ok := t.Underlying().(*types.Signature); ok && sig.Params().Len() == 1 && sig.Results().Len() == 0 {
		return sig.Params().At(0)
	}
	return nil
}

// onlyCalls reports whether fn, a function that has no instance, is seen to do
// nothing with its ith parameter but call it before returning.
func (p *Program) onlyCalls(fn *types.Func, i int) bool {
	src := p.Func(fn)
	if src == nil || i >= fn.Signature().Params().Len() {
		return false
	}
	param := fn.Signature().Params().At(i)
	if !is[*types.Signature](param.Type()) || p.Self(src.Pkg.Info, []ast.Node{src.Decl}) != nil {
		return false
	}
	only := true
	ast.PreorderStack(src.Decl.Body, nil, func(node ast.Node, stack []ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && src.Pkg.Info.Uses[id] != nil && keyOf(src.Pkg.Info.Uses[id]) == keyOf(param) {
			call, _ := stack[len(stack)-1].(*ast.CallExpr)
			only = only && call != nil && call.Fun == id && !slices.ContainsFunc(stack, runsLater)
		}
		return only
	})
	return only
}

func runsLater(node ast.Node) bool {
	switch node.(type) {
	case *ast.FuncLit, *ast.GoStmt:
		return true
	}
	return false
}

func isOnceDo(fn *types.Func) bool { return fn.FullName() == "(*sync.Once).Do" }

// callback follows arg, a function that call runs in the given way.
func (w *walker) callback(kind Kind, call *ast.CallExpr, fn callee, arg ast.Expr) {
	switch kind {
	case Subtest:
		if isRows(fn.obj) {
			w.row(call)
		} else {
			w.subtest(call, call.Fun)
		}
	case PlainSubtest:
		w.plainSubtest(call, arg)
	case Helper:
		once := w.once
		w.once = once || isOnceDo(fn.obj)
		w.repeat(func() { w.invoke(arg) })
		w.once = once
	default:
		target := w.callee(arg)
		w.later(kind, call, func() { w.apply(arg, target, nil) })
	}
}

func (w *walker) plainSubtest(call *ast.CallExpr, callback ast.Expr) {
	parallel, skips := w.parallel, w.skips
	w.branch(func() {
		w.within(&Scope{Kind: PlainSubtest, Site: call}, func() {
			w.invoke(callback, value{on: OnPlainT, instance: w.scope.Instance})
		})
	})
	w.parallel, w.skips = parallel, skips
}
