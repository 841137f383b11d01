package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// applyUnseen is apply for a function whose source the program lacks.
func (r *reader) applyUnseen(node ast.Node, t target, args [][]*Holder) []*Holder {
	if IsFunc(t.fn, string(model.Parasuite), "G") {
		g := r.Globals(t.fn)
		r.use(node, g)
		return []*Holder{g}
	}
	if model.IsAssertion(t.fn) || model.LibraryOf(t.fn) != "" && t.fn.Signature().Recv() == nil {
		return nil
	}
	r.changeByName(node, t, args)
	for i, param := range slices.Collect(t.fn.Signature().Params().Variables()) {
		r.handOver(node, param.Type(), args[i])
		if call, ok := node.(*ast.CallExpr); ok && i < len(call.Args) && !t.unbound {
			r.noteHanded(call.Args[i], param.Type())
		}
	}
	if t.recvType != nil && r.refers(recvOf(t.fn)) {
		r.writeAs(&Effect{Kind: callsUnseen, site: r.at(node), object: t.recvType}, t.recv)
	}
	r.make(t.fn.Signature().Results())
	if db := r.openedDatabase(node, t.fn); db != nil {
		return []*Holder{db}
	}
	return r.unseenResults(node, t, slices.Concat(args...))
}

// Globals returns the holder for what the library's method G returns.
func (x *Facts) Globals(method *types.Func) *Holder {
	t := method.Signature().Results().At(0).Type()
	h := x.holder(holderKey{role: lastingRole, index: -2, text: t.String()}, t)
	h.Name = "G"
	return h
}

// changeByName notes what t changes if it has no source, as far as its name tells.
func (r *reader) changeByName(node ast.Node, t target, args [][]*Holder) {
	switch {
	case t.recvType == nil || !r.refers(recvOf(t.fn)):
	case isExec(t.fn) || r.queriesToWrite(node, t.fn):
		if !r.makesOwnSchema(node) {
			r.writeAs(&Effect{Kind: Exec, Callee: t.fn, site: r.at(node)}, t.recv)
		}
	case beginsTransaction(t.fn):
		r.writeAs(&Effect{Kind: Begin, Callee: t.fn, site: r.at(node)}, t.recv)
	case types.IsInterface(t.recvType):
		if mayChangeReceiver(t.fn) {
			r.writeAs(&Effect{Kind: Change, site: r.at(node), via: r.bodyOf(t), ends: ends(t.fn)}, t.recv)
		}
	case changesReceiver(t.fn) && !r.fillsOnce(node, t.fn):
		r.writeAs(&Effect{Kind: Change, site: r.at(node), object: t.recvType, ends: ends(t.fn), draws: draws(t.fn), memo: r.syncMapOf(node, t)}, t.recv)
	}
	if call, ok := node.(*ast.CallExpr); ok && !t.unbound {
		for i, arg := range call.Args {
			if last := len(args) - 1; last >= 0 && changesArgument(t.fn, i) && !hasKind[*types.Tuple](r.info.TypeOf(arg)) {
				r.write(node, r.info.TypeOf(arg), args[min(i, last)]...)
			}
		}
	}
}

// fillsOnce reports whether node is a call CompareAndSwap(nil, v), which does the job of a sync.Once.
func (r *reader) fillsOnce(node ast.Node, fn *types.Func) bool {
	call, ok := node.(*ast.CallExpr)
	return ok && IsFunc(fn, "sync/atomic", "CompareAndSwap") && len(call.Args) == 2 && r.info.Types[call.Args[0]].IsNil()
}

// handOver takes unseen code to call what it is given as a parameter of type t:
// a function, or the methods of an interface.
func (r *reader) handOver(node ast.Node, t types.Type, arg []*Holder) {
	if hasKind[*types.Signature](t) {
		r.callValue(node, t, arg)
	}
	iface, ok := underlying[*types.Interface](t)
	if !ok || isInert(t) || standsForT(t) || isMessage(t) {
		return
	}
	for method := range iface.Methods() {
		r.apply(&ast.BadExpr{From: node.Pos()}, target{fn: method, recv: arg, recvType: t}, nil)
	}
}

// unseenResults takes a method to return parts of its receiver, and a generic
// function to return parts of its arguments, unless the name says otherwise.
func (r *reader) unseenResults(node ast.Node, t target, args []*Holder) []*Holder {
	from := t.recv
	if sig := t.fn.Origin().Signature(); sig.Recv() == nil && sig.TypeParams().Len() > 0 {
		from = args
	}
	if t.recvType != nil && mayChangeReceiver(t.fn) {
		r.flow(r.element(recvOf(t.fn)), args...) // It may be a container.
	}
	if !makesNew(t.fn) {
		if t.recvType != nil && returnsAnything(t.fn) {
			return join(from, r.element(recvOf(t.fn)))
		}
		return from
	}
	if call, ok := node.(*ast.CallExpr); ok && t.recvType == nil && len(from) > 0 && r.refers(r.info.TypeOf(call)) {
		r.flow(r.element(r.info.TypeOf(call)), from...) // The copy is shallow.
	}
	return nil
}

// returnsAnything reports whether fn's first result has type any or is generic.
func returnsAnything(fn *types.Func) bool {
	results := fn.Origin().Signature().Results()
	return results.Len() > 0 && (isAny(results.At(0).Type()) || isGeneric(results.At(0).Type()))
}

// isAny reports whether t is any, or the type of a parameter ...any.
func isAny(t types.Type) bool {
	if slice, ok := t.(*types.Slice); ok {
		t = slice.Elem()
	}
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.Empty()
}
