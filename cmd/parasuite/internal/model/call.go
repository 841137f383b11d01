package model

import (
	"go/ast"
	"go/types"
	"slices"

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
			w.repeat(func() { w.invoke(arg) })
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
	if fn.obj == nil {
		return value{}
	}
	w.note(fn.obj, fn.recv)
	if src := w.Func(fn.obj); src != nil && fn.recv.on != OnSuite {
		return w.gotten(call, src, fn.recv)
	}
	return resultOf(fn.obj, fn.recv)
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
		w.asDouble(to, arg, v)
	} else if v.on != OnNothing {
		e := w.emit(Hand, to, v)
		e.Callee, e.Value = fn, arg
		_, isCall := to.(*ast.CallExpr)
		if (v.on == OnT || v.on == OnPlainT) && (MaySkip(fn) || isCall && fn == nil) { // a function value may be anything
			w.skips++
		}
	}
}

// note keeps track of the locks, pauses and skips that a call causes.
func (w *walker) note(fn *types.Func, recv value) {
	onTest := recv.on == OnSuite || recv.on == OnT || recv.on == OnPlainT
	w.locks = max(0, w.locks+lockChange(fn.Name()))
	w.parallel = w.parallel || onTest && fn.Name() == "Parallel" && w.mayPause(recv)
	if (onTest || PathOf(fn) == "testing") && slices.Contains(SkipMethods, fn.Name()) {
		w.skips++
	}
}

// SkipMethods are the methods of a T that skip its test.
var SkipMethods = []string{"Skip", "Skipf", "SkipNow"}

var accessors = map[string]Target{"T": OnT, "Assert": OnAssertions, "Require": OnAssertions}

// resultOf returns the value of a call that is not followed.
func resultOf(fn *types.Func, recv value) value {
	switch method := fn.Name(); {
	case recv.on != OnSuite:
	case accessors[method] != OnNothing:
		recv.on = accessors[method]
		return recv
	case LibraryOf(fn) == "": // A suite on Basic may have a G or a Parent of its own.
	case method == "G":
		recv.on = OnGlobals
		return recv
	case method == "Parent" && recv.instance.Parent != nil:
		recv.instance, recv.viaParent = recv.instance.Parent, true
		return recv
	}
	return value{}
}

// mayPause reports whether Parallel on v makes a test run beside its siblings.
func (w *walker) mayPause(v value) bool {
	serial := v.on == OnSuite && v.instance.Level == TestLevel && slices.Contains(w.options.Serial, v.instance.Test)
	return v.instance.Level != SuiteLevel && !serial
}
