package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A target is a function or method that is called, or used as a value.
type target struct {
	fn       *types.Func
	recv     []*Holder
	recvType types.Type // nil for a function
	unbound  bool       // a method expression, whose receiver is its first argument
}

// call reads a call, and returns the holders for its results.
func (r *reader) call(call *ast.CallExpr) []*Holder {
	if r.info.Types[call.Fun].IsType() {
		return r.conversion(call)
	}
	switch obj := typeutil.Callee(r.info, call).(type) {
	case *types.Builtin:
		return r.builtin(call, obj.Name())
	case *types.Func:
		return r.callNamed(call, obj)
	}
	var fn []*Holder
	sig := r.info.TypeOf(call.Fun)
	if lit, ok := ast.Unparen(call.Fun).(*ast.FuncLit); ok {
		r.with(atOnce, func() { r.literal(lit) })
	} else {
		fn = r.value(call.Fun)
	}
	r.callValue(call, sig, fn)
	for i, arg := range r.arguments(call, nil) {
		r.flow(r.passed(sig, i+1), arg...)
	}
	return join(fn, r.passed(sig, 0))
}

func (r *reader) conversion(call *ast.CallExpr) []*Holder {
	if t := r.info.TypeOf(call); !types.IsInterface(t) {
		r.make(t)
	}
	return r.value(call.Args[0])
}

// callValue notes a call of a function of type sig that one of the holders leads to.
func (r *reader) callValue(node ast.Node, sig types.Type, from []*Holder) {
	if model.IsNamed(sig, "context", "CancelFunc", "CancelCauseFunc") {
		r.writeAs(&Effect{Kind: Change, site: r.at(node), object: sig, ends: true}, from)
	} else {
		r.writeAs(&Effect{Kind: callsValue, site: r.at(node), object: sig}, from)
	}
}

func (r *reader) builtin(call *ast.CallExpr, name string) []*Holder {
	var args [][]*Holder
	for _, arg := range call.Args {
		args = append(args, r.value(arg))
	}
	if name == "new" || name == "make" {
		r.make(r.info.TypeOf(call))
	}
	if slices.Contains([]string{"clear", "close", "copy", "delete"}, name) {
		r.write(call, r.info.TypeOf(call.Args[0]), args[0]...)
	}
	if name == "append" || name == "make" && len(args) == 3 {
		r.in.grown = append(r.in.grown, r.info.TypeOf(call))
	}
	if name == "append" && !isClipped(r.info, call.Args[0]) {
		r.writeAs(&Effect{Kind: appends, site: r.at(call), object: r.info.TypeOf(call)}, args[0])
	}
	if name != "append" && name != "copy" {
		return nil
	}
	r.flow(r.element(r.info.TypeOf(call.Args[0])), slices.Concat(args[1:]...)...)
	return args[0]
}

// isClipped reports whether e is a slice with no spare capacity for append to write to.
func isClipped(info *types.Info, e ast.Expr) bool {
	slice, isSlice := e.(*ast.SliceExpr)
	call, isCall := e.(*ast.CallExpr)
	return isSlice && slice.Slice3 || isCall && IsFunc(model.Callee(info, call), "slices", "Clip")
}

// arguments reads the arguments of a call of fn, which is nil for a function
// value. It returns their holders, by parameter.
func (r *reader) arguments(call *ast.CallExpr, fn *types.Func) [][]*Holder {
	sig, ok := underlying[*types.Signature](r.info.TypeOf(call.Fun))
	if !ok {
		sig = types.NewSignatureType(nil, nil, nil, nil, nil, false) // Its type is a type parameter.
	}
	args := make([][]*Holder, sig.Params().Len())
	for i, arg := range call.Args {
		var from []*Holder
		r.with(r.modeOfCallback(fn, i, arg), func() { from = r.value(arg) })
		switch last := len(args) - 1; {
		case hasKind[*types.Tuple](r.info.TypeOf(arg)):
			return slices.Repeat([][]*Holder{from}, len(args))
		case sig.Variadic() && i >= last && !call.Ellipsis.IsValid():
			if r.Body(fn) != nil || fn == nil || types.IsInterface(recvOf(fn)) {
				r.flow(r.element(sig.Params().At(last).Type()), from...)
			} else {
				args[last] = join(args[last], from...)
			}
		case i <= last:
			args[i] = from
		}
	}
	return args
}

// recvOf returns the type of fn's receiver, which is invalid if it has none.
func recvOf(fn *types.Func) types.Type {
	if recv := fn.Signature().Recv(); recv != nil {
		return recv.Type()
	}
	return types.Typ[types.Invalid]
}

// modeOfCallback says when fn, which may be nil, calls arg, its ith argument.
func (r *reader) modeOfCallback(fn *types.Func, i int, arg ast.Expr) mode {
	switch b := r.Body(fn); {
	case fn == nil || !hasKind[*types.Signature](r.info.TypeOf(arg)):
		return 0
	case IsFunc(fn, "sync", "Do", "OnceFunc", "OnceValue", "OnceValues"):
		return once
	case fn.Name() == "Cleanup":
		return late
	case fn.Name() == "Go":
		return spawned
	case b == nil && callsBeforeReturning(fn):
		return atOnce
	case !r.in.isTest:
		return 0
	case b != nil && i < b.fn.Signature().Params().Len() && isOnlyCalled(b.pkg.Info, b.fn.Signature().Params().At(i), b.node):
		return atOnce
	}
	return kept
}

// method reads the operand of e, which selects a method.
func (r *reader) method(e *ast.SelectorExpr, sel *types.Selection) target {
	fn := sel.Obj().(*types.Func)
	if sel.Kind() == types.MethodExpr {
		return target{fn: fn, recvType: recvOf(fn), unbound: true}
	}
	p, t := r.selectFields(e, sel)
	if hasKind[*types.Pointer](recvOf(fn)) && !hasKind[*types.Pointer](t) {
		if r.mayChangeField(fn, p, t) {
			r.write(e, t, r.address(p.holder))
		}
		return target{fn: fn, recv: r.pointerTo(p, t), recvType: t}
	}
	return target{fn: fn, recv: p.value, recvType: t}
}

// mayChangeField reports whether p, of type t, is a field whose address goes to an unseen
// method that may write there. Such a call moves a field to G, so it must count as a change too.
func (r *reader) mayChangeField(method *types.Func, p spot, t types.Type) bool {
	isField := p.holder != nil && p.holder.variable != nil && p.holder.variable.IsField()
	return isField && r.Body(method) == nil && !onlyReads(method) && !isInert(types.NewPointer(t)) && !r.isSuite(t)
}

func (r *reader) callNamed(call *ast.CallExpr, fn *types.Func) []*Holder {
	t := target{fn: fn}
	if e, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && r.info.Selections[e] != nil {
		t = r.method(e, r.info.Selections[e])
	}
	var args [][]*Holder
	r.with(r.modeOfSQL(call, t), func() { args = r.arguments(call, fn) })
	if t.unbound {
		t.recv, args = args[0], args[1:]
	}
	elements := r.elementsOf(call, fn)
	r.feedLiterals(call, t, append(slices.Clip(args), elements))
	if b := r.Body(fn); b == nil {
		r.noteEffects(call, t)
	} else if !t.unbound {
		r.notePaths(call, b)
	}
	if !returnsAnything(fn) || isCollection(r.info.TypeOf(call)) {
		elements = nil
	}
	return join(r.apply(call, t, args), elements...)
}

// elementsOf returns the holders of what is in the arguments of a call of a generic
// function. That function has other holders for them, since it spells their types otherwise.
func (r *reader) elementsOf(call *ast.CallExpr, fn *types.Func) (elements []*Holder) {
	for _, arg := range call.Args {
		if t := r.info.TypeOf(arg); fn.Origin().Signature().TypeParams().Len() > 0 && isCollection(t) {
			elements = join(elements, r.element(t))
		}
	}
	return elements
}

func isCollection(t types.Type) bool { return hasKind[*types.Slice](t) || hasKind[*types.Map](t) }

// feedLiterals takes the function literals that are passed to unseen or generic
// code to be called with parts of the other operands.
func (r *reader) feedLiterals(call *ast.CallExpr, t target, args [][]*Holder) {
	if sig := t.fn.Origin().Signature(); r.Body(t.fn) != nil && sig.TypeParams().Len()+sig.RecvTypeParams().Len() == 0 {
		return
	}
	for _, arg := range call.Args {
		if lit, ok := arg.(*ast.FuncLit); ok {
			for param := range r.info.TypeOf(lit).(*types.Signature).Params().Variables() {
				if r.refers(param.Type()) && !r.isSuite(param.Type()) {
					r.flow(r.Variable(param), join(t.recv, slices.Concat(args...)...)...)
				}
			}
		}
	}
}

// functionValue reads e, which names t without calling it. That counts as a
// call, with the arguments of any call of a function value of its type.
func (r *reader) functionValue(e ast.Expr, t target) {
	sig, ok := underlying[*types.Signature](r.info.TypeOf(e))
	if !ok {
		return
	}
	var args [][]*Holder
	for i := range sig.Params().Len() {
		args = append(args, []*Holder{r.passed(sig, i+1)})
	}
	if t.unbound {
		t.recv, args = args[0], args[1:]
	}
	if b := r.bodyOf(t); b != nil {
		r.keep(funcValue{body: b, sig: sig, recv: t.recvType})
	} else {
		r.noteEffects(&ast.CallExpr{Fun: e}, t)
	}
	r.flow(r.passed(sig, 0), r.apply(e, t, args)...)
}

// keep notes a function value, unless it is used up on the spot.
func (r *reader) keep(v funcValue) {
	v.once = r.mode&once != 0
	if r.mode&(late|spawned|atOnce) == 0 {
		r.in.values = append(r.in.values, v)
	}
}

func (r *reader) bodyOf(t target) *Body {
	if t.recvType != nil && types.IsInterface(t.recvType) && !isInert(t.recvType) {
		return r.abstract(t.fn, t.recvType)
	}
	return r.Body(t.fn)
}

// apply notes a call of t, and returns the holders for its results.
func (r *reader) apply(node ast.Node, t target, args [][]*Holder) []*Holder {
	b := r.bodyOf(t)
	if b == nil {
		return r.applyUnseen(node, t, args)
	}
	r.in.calls = append(r.in.calls, callTo{b, node.Pos(), r.mode})
	if b.iface != nil {
		r.changeByName(node, t, args)
	}
	results := []*Holder{r.result(b)}
	for i, arg := range slices.Insert(args, 0, t.recv) {
		if len(arg) > 0 {
			if r.flow(r.argument(b, i), arg...); r.mayReturn(b, i) {
				results = join(results, arg...)
			}
		}
	}
	return results
}

// mayReturn reports whether a result of b may lead to the same memory as its ith argument.
func (r *reader) mayReturn(b *Body, i int) bool {
	if !r.refers(b.fn.Signature().Results()) {
		return false
	}
	if b.iface != nil {
		return i == 0 && !makesNew(b.fn)
	}
	r.summarise(b)
	return b.state == beingRead || b.returns[i] // A recursive call may return anything.
}
