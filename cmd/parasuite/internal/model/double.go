package model

import (
	"go/ast"
	"go/types"
	"slices"
)

// asDouble follows arg, a testify test's instance that a call or a literal takes
// as an interface, as when a suite is its own test double. Whoever holds it may
// call its methods at any time, so they are listed in a [Stored] scope at arg.
func (w *walker) asDouble(to ast.Node, arg ast.Expr, v value) {
	if w.suite.Library != Testify || v.instance.Level != TestLevel {
		return
	}
	iface, ok := interfaceFor(w.info(), to, arg)
	if !ok || iface.Empty() {
		return
	}
	list := func() { w.listMethods(arg, v, iface) }
	if w.scope.Func == nil || Has(w.scope.Func, func(call *ast.CallExpr) bool { return call.End() > arg.Pos() }) {
		list()
	} else {
		// Nothing calls the double before this function has set all that it sets.
		w.deferred = append(w.deferred, list)
	}
}

func (w *walker) listMethods(arg ast.Expr, v value, iface *types.Interface) {
	w.later(Stored, arg, func() {
		for sel := range types.NewMethodSet(types.NewPointer(deref(v.holder))).Methods() {
			if fn := sel.Obj().(*types.Func); w.isExposed(fn, iface) {
				w.branch(func() { w.callMethod(arg, v, sel) })
			}
		}
	})
}

// interfaceFor returns the interface as which a call or a literal takes arg.
func interfaceFor(info *types.Info, to ast.Node, arg ast.Expr) (iface *types.Interface, ok bool) {
	var t types.Type
	switch to := to.(type) {
	case *ast.CallExpr:
		t = paramType(info, to, slices.Index(to.Args, arg))
	case *ast.CompositeLit:
		t = elementType(info, to, to.Elts[slices.IndexFunc(to.Elts, func(elt ast.Expr) bool { return Contains(elt, arg) })])
	}
	if t != nil {
		iface, ok = t.Underlying().(*types.Interface)
	}
	return iface, ok
}

// isExposed reports whether fn is a method of iface, or one of the user's that a
// type assertion might look for.
func (p *Program) isExposed(fn *types.Func, iface *types.Interface) bool {
	declared, _, _ := types.LookupFieldOrMethod(iface, false, fn.Pkg(), fn.Name())
	return declared != nil || fn.Exported() && p.Func(fn) != nil && !IsCalledByRun(fn.Name())
}

// callMethod follows a call, with unknown arguments, of a method of the instance v.
func (w *walker) callMethod(site ast.Expr, v value, sel *types.Selection) {
	fn := sel.Obj().(*types.Func)
	recv, t := w.walkFields(site, v, sel.Recv(), FieldPath(sel))
	if is[*types.Pointer](fn.Signature().Recv().Type()) && !IsReference(t) {
		recv = w.borrow(recv, fn)
	}
	recv = w.read(recv)
	if src := w.Func(fn); src != nil && LibraryOf(fn) == "" && recv.isTest() {
		w.emit(Follow, site, recv).Callee = fn
		w.runOnce(&Scope{Kind: Helper, Site: site, Func: src.Decl, Pkg: src.Pkg}, nil, []value{recv})
	} else {
		w.emit(Call, site, recv).Callee = fn
	}
}
