package model

import (
	"go/ast"
	"go/types"
	"slices"
)

// apply follows a call of fn that has no syntax of its own.
func (w *walker) apply(e ast.Expr, fn callee, args []value) {
	if _, followed := w.follow(e, e, fn, args); !followed {
		w.emit(Call, e, fn.recv).Callee = fn.obj
	}
}

// invoke follows a call of the function that e denotes, made by other code.
func (w *walker) invoke(e ast.Expr, args ...value) { w.apply(e, w.callee(e), args) }

// follow walks the body of the function fun, if it is known and of interest.
func (w *walker) follow(site ast.Node, fun ast.Expr, fn callee, args []value) (result value, followed bool) {
	if lit, ok := ast.Unparen(fun).(*ast.FuncLit); ok {
		w.run(&Scope{Kind: Helper, Site: site, Func: lit}, w.env, args)
		return value{}, true
	}
	if slot := w.SlotOf(w.info(), fun); slot != nil {
		w.followSlot(site, slot, args)
		return value{}, true
	}
	return w.followDecl(site, fun, fn, args)
}

func (w *walker) followDecl(site ast.Node, fun ast.Expr, fn callee, args []value) (result value, followed bool) {
	src := w.Func(fn.obj)
	if src == nil || LibraryOf(fn.obj) != "" || spreadsInstance(fn.obj, args) {
		return value{}, false
	}
	if sel, ok := ast.Unparen(fun).(*ast.SelectorExpr); ok && w.isMethodValue(sel) {
		args = slices.Insert(slices.Clone(args), 0, fn.recv)
	}
	if !slices.ContainsFunc(args, value.isTest) && !ReturnsTable(fn.obj) {
		return value{}, false
	}
	scope := &Scope{Kind: Helper, Site: site, Func: src.Decl, Pkg: src.Pkg}
	w.emit(Follow, site, fn.recv).Callee = fn.obj
	w.runOnce(scope, nil, args)
	w.forget(src, site)
	return scope.result, true
}

func (w *walker) isMethodValue(e *ast.SelectorExpr) bool {
	sel := w.info().Selections[e]
	return sel != nil && sel.Kind() == types.MethodVal
}

// spreadsInstance reports whether the instance is among variadic arguments.
func spreadsInstance(fn *types.Func, args []value) bool {
	fixed := min(fn.Signature().Params().Len()-1, len(args))
	return fn.Signature().Variadic() && slices.ContainsFunc(args[fixed:], func(v value) bool { return v.on == OnSuite })
}

func (w *walker) followSlot(site ast.Node, slot *Slot, args []value) {
	isFixed := slot.Var.Kind() == types.LocalVar && len(slot.Literals) == 1
	if !isFixed {
		w.dependOn(slot)
	}
	for _, lit := range slot.Literals {
		_, made := w.made[lit.Node]
		run := func() {
			w.runLiteral(&Scope{Kind: Helper, Site: site, Func: lit.Node, Slot: slot, Pkg: lit.Pkg}, lit.Node, args)
		}
		switch {
		case made && isFixed:
			run()
		case made || !lit.captures():
			w.branch(run)
		}
	}
}

// runLiteral walks lit, a closure in the slot of scope. If that is a parameter and
// lit calls the same helper again, the inner call is not the one that was given lit.
func (w *walker) runLiteral(scope *Scope, lit *ast.FuncLit, args []value) {
	env, made := w.made[lit]
	if made && scope.Slot.Var.Kind() == types.ParamVar {
		delete(w.made, lit)
		defer func() { w.made[lit] = env }()
	}
	w.runOnce(scope, env, args)
}

// captures reports whether the code is within a function that has an instance,
// and so belongs to a trace only if that function is part of it.
func (u Use[N]) captures() bool { return u.Self != nil }

// forget drops the literals that were passed to the call of fn at site, which has ended.
func (w *walker) forget(fn *Func, site ast.Node) {
	for _, param := range Params(fn.Pkg.Info, fn.Decl) {
		if slot := w.slots[keyOf(param)]; slot != nil {
			for _, lit := range slot.Literals {
				if Contains(site, lit.Node) {
					delete(w.made, lit.Node)
				}
			}
		}
	}
}
