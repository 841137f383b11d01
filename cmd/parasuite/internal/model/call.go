package model

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// A callee is a function together with its receiver, if it is a method.
type callee struct {
	obj  *types.Func // nil for a function value
	recv value
}

// call follows a call. It evaluates the operands now, and passes the rest to
// when, which says when the function runs.
func (w *walker) call(call *ast.CallExpr, when func(func())) (result value) {
	if w.info().Types[call.Fun].IsType() {
		return w.eval(call.Args[0])
	}
	fn := w.callee(call.Fun)
	args := make([]value, len(call.Args))
	for i, arg := range call.Args {
		if w.onlyCalls(fn.obj, i) {
			w.branch(func() { w.invoke(arg) })
		} else if w.callbackKind(fn, arg) == Stored {
			args[i] = w.eval(arg)
		}
	}
	when(func() { result = w.dispatch(call, fn, args) })
	return result
}

// callee evaluates the operand of a call.
func (w *walker) callee(fun ast.Expr) callee {
	fun = ast.Unparen(fun)
	if e, ok := fun.(*ast.SelectorExpr); ok {
		if sel := w.info().Selections[e]; sel != nil && sel.Kind() == types.MethodVal {
			return w.receiver(e, sel)
		}
	}
	if _, ok := fun.(*ast.FuncLit); ok {
		return callee{}
	}
	if obj := Callee(w.info(), &ast.CallExpr{Fun: fun}); obj != nil {
		return callee{obj: obj}
	}
	return callee{recv: w.eval(fun)}
}

func (w *walker) receiver(e *ast.SelectorExpr, sel *types.Selection) callee {
	obj, path, t := sel.Obj().(*types.Func), FieldPath(sel), sel.Recv()
	v := w.place(e.X)
	if v.on == OnSuite && types.IsInterface(t) {
		found, index, _ := types.LookupFieldOrMethod(v.holder, true, obj.Pkg(), obj.Name())
		if method, ok := found.(*types.Func); ok {
			obj, path, t = method, fieldPath(v.holder, index[:len(index)-1]), v.holder
		}
	}
	v, t = w.walkFields(e, v, t, path)
	if is[*types.Pointer](obj.Signature().Recv().Type()) && !IsReference(t) {
		return callee{obj, w.borrow(v, obj)}
	}
	return callee{obj, w.read(v)}
}

// methodValue follows x.M where it is not called.
func (w *walker) methodValue(e *ast.SelectorExpr) {
	if fn := w.callee(e); fn.recv.on == OnSuite {
		w.later(Stored, e, func() { w.apply(e, fn, nil) })
	} else if fn.recv.isPlace() {
		w.emit(Call, e, fn.recv).Callee = fn.obj
	}
}

func (w *walker) dispatch(call *ast.CallExpr, fn callee, args []value) value {
	if builtin, ok := typeutil.Callee(w.info(), call).(*types.Builtin); ok {
		w.builtin(call, builtin.Name(), args)
		return value{}
	}
	if isLibraryFunc(fn.obj, "Subtest") {
		fn.recv = args[0]
	}
	if result, followed := w.follow(call, call.Fun, fn, args); followed {
		return result
	}
	w.emit(Call, call, fn.recv).Callee = fn.obj
	w.arguments(call, fn, args)
	return w.result(fn)
}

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
	src := w.Func(fn.obj)
	if src == nil || LibraryOf(fn.obj) != "" || spreadsInstance(fn.obj, args) {
		return value{}, false
	}
	if sel, ok := ast.Unparen(fun).(*ast.SelectorExpr); ok && w.isMethodValue(sel) {
		args = slices.Insert(slices.Clone(args), 0, fn.recv)
	}
	if !slices.ContainsFunc(args, value.isTest) {
		return value{}, false
	}
	scope := &Scope{Kind: Helper, Site: site, Func: src.Decl, Pkg: src.Pkg}
	w.emit(Follow, site, fn.recv).Callee = fn.obj
	w.run(scope, nil, args)
	w.forget(src)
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
	for _, lit := range slot.Literals {
		env, made := w.made[lit.Node]
		run := func() { w.run(&Scope{Kind: Helper, Site: site, Func: lit.Node, Slot: slot, Pkg: lit.Pkg}, env, args) }
		switch {
		case made && slot.Var.Kind() == types.LocalVar && len(slot.Literals) == 1:
			run()
		case made || !lit.captures():
			w.branch(run)
		}
	}
}

// captures reports whether the code is within a function that has an instance,
// and so belongs to a trace only if that function is part of it.
func (u Use[N]) captures() bool { return u.Self != nil }

// forget drops the literals that were passed to a call of fn that has ended.
func (w *walker) forget(fn *Func) {
	for _, param := range params(fn.Pkg.Info, fn.Decl) {
		if slot := w.slots[keyOf(param)]; slot != nil {
			for _, lit := range slot.Literals {
				delete(w.made, lit.Node)
			}
		}
	}
}

func (w *walker) builtin(call *ast.CallExpr, name string, args []value) {
	if slices.Contains([]string{"delete", "clear", "copy", "close"}, name) {
		w.write(call.Args[0], args[0])
	}
	for i, arg := range call.Args {
		w.release(arg, args[i])
	}
}

// arguments follows what becomes of the arguments of a call that is not followed.
func (w *walker) arguments(call *ast.CallExpr, fn callee, args []value) {
	if isLibraryFunc(fn.obj, "Subtest") {
		w.subtest(call, call.Args[0])
		return
	}
	for i, arg := range call.Args {
		if kind := w.callbackKind(fn, arg); kind != Stored {
			w.callback(kind, call, fn, arg)
		} else {
			w.hand(call, fn.obj, arg, args[i])
		}
	}
}

func (w *walker) hand(to ast.Node, fn *types.Func, arg ast.Expr, v value) {
	if v.on == OnSuite {
		w.emit(Escape, arg, v).Callee = fn
	} else if v.on != OnNothing {
		e := w.emit(Hand, to, v)
		e.Callee, e.Value = fn, arg
	}
}

// result returns the value of a call that is not followed, and notes its effect.
func (w *walker) result(fn callee) value {
	if fn.obj == nil {
		return value{}
	}
	v, name := fn.recv, fn.obj.Name()
	w.locks = max(0, w.locks+lockChange(name))
	if v.on == OnSuite || v.on == OnT || v.on == OnPlainT {
		w.parallel = w.parallel || name == "Parallel" && w.mayPause(v)
		w.skipped = w.skipped || strings.HasPrefix(name, "Skip") && name != "Skipped"
	}
	if v.on != OnSuite {
		return value{}
	}
	switch name {
	case "T":
		v.on = OnT
	case "Assert", "Require":
		v.on = OnAssertions
	case "G":
		v.on = OnGlobals
	case "Parent":
		if v.instance.Parent == nil {
			return value{}
		}
		v.instance, v.viaParent = v.instance.Parent, true
	default:
		return value{}
	}
	return v
}

// mayPause reports whether Parallel on v makes a test run beside its siblings.
func (w *walker) mayPause(v value) bool {
	serial := v.on == OnSuite && v.instance.Level == TestLevel && slices.Contains(w.options.Serial, v.instance.Test)
	return v.instance.Level != SuiteLevel && !serial
}

func lockChange(method string) int {
	switch method {
	case "Lock", "RLock":
		return 1
	case "Unlock", "RUnlock":
		return -1
	}
	return 0
}
