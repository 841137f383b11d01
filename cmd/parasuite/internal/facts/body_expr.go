package facts

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A spot is what is known of an expression that may be assigned to.
type spot struct {
	holder *Holder    // what an assignment fills; nil for a struct behind a pointer
	value  []*Holder  // these lead to what its value refers to
	within []*Holder  // these lead to the memory in which it lies
	object types.Type // the type of that memory
	copied []*Holder  // those of value that are not behind the last pointer
}

// value reads e, and returns the holders that lead to what its value refers to.
func (r *reader) value(e ast.Expr) []*Holder {
	if e == nil || r.info.Types[e].IsType() || r.info.Types[e].Value != nil {
		r.noteText(e)
		return nil
	}
	if from := r.spot(e).value; len(from) > 0 && r.refers(r.info.TypeOf(e)) {
		return from
	}
	return nil
}

func (r *reader) spot(e ast.Expr) spot {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return r.spot(e.X)
	case *ast.Ident:
		return r.ident(e, e)
	case *ast.SelectorExpr:
		return r.selector(e)
	case *ast.StarExpr:
		return r.pointee(e)
	case *ast.IndexExpr:
		return r.index(e)
	case *ast.IndexListExpr:
		return r.spot(e.X)
	}
	return spot{value: r.operation(e)}
}

// operation reads an expression that cannot be assigned to.
func (r *reader) operation(e ast.Expr) []*Holder {
	switch e := e.(type) {
	case *ast.CallExpr:
		return r.call(e)
	case *ast.UnaryExpr:
		return r.unary(e)
	case *ast.TypeAssertExpr:
		return r.value(e.X)
	case *ast.SliceExpr:
		return r.slice(e)
	case *ast.CompositeLit:
		r.composite(e)
	case *ast.FuncLit:
		r.literal(e)
	default:
		r.children(e)
	}
	return nil
}

// ident reads id, which is e or follows the name of a package in e.
func (r *reader) ident(e ast.Expr, id *ast.Ident) spot {
	switch obj := r.info.ObjectOf(id).(type) {
	case *types.Func:
		r.functionValue(e, target{fn: obj})
	case *types.Var:
		if isGlobal(obj) {
			return r.global(e, r.Variable(obj))
		}
		return r.local(r.Variable(obj))
	}
	return spot{}
}

func (r *reader) global(e ast.Expr, h *Holder) spot {
	r.use(e, h)
	p := spot{holder: h, within: []*Holder{r.address(h)}}
	if !isStream(h.variable) && !describesMessages(h.variable.Name()) {
		p.value = []*Holder{h}
	}
	return p
}

func (r *reader) local(h *Holder) spot {
	p := spot{holder: h, value: []*Holder{h}, copied: []*Holder{h}}
	for b := r.in; b.parent != nil && (h.pos < b.node.Pos() || h.pos >= b.node.End()); b = b.parent {
		p.within = []*Holder{r.address(h)}
		if !r.isSuite(h.variable.Type()) {
			b.captured = join(b.captured, h)
		}
	}
	return p
}

func (r *reader) selector(e *ast.SelectorExpr) spot {
	sel := r.info.Selections[e]
	switch {
	case sel == nil:
		return r.ident(e, e.Sel)
	case sel.Kind() == types.FieldVal:
		p, _ := r.selectFields(e, sel)
		return p
	}
	r.functionValue(e, r.method(e, sel))
	return spot{}
}

// selectFields reads e as far as its last field, and returns that field's type.
func (r *reader) selectFields(e *ast.SelectorExpr, sel *types.Selection) (spot, types.Type) {
	p, t := r.spot(e.X), sel.Recv()
	path := model.FieldPath(sel)
	inSuite := r.isSuite(t)
	if r.isG(e.X) && len(path) > 0 {
		p, inSuite = spot{}, true // Each field of G is shared by itself.
	}
	for _, field := range path {
		p, t = r.field(e, p, t, r.Variable(field), inSuite), field.Type()
		inSuite = r.isSuite(t)
	}
	return p, t
}

// field selects h from p, which has type t.
func (r *reader) field(e ast.Expr, p spot, t types.Type, h *Holder, inSuite bool) spot {
	if hasKind[*types.Pointer](t) {
		p = spot{value: p.value, within: p.value}
	}
	if inSuite {
		p.within = join(p.within, r.address(h))
	}
	r.use(e, h)
	return spot{holder: h, value: join(p.value, h), within: p.within, object: t, copied: join(p.copied, h)}
}

// isG reports whether e is a call of the library's G.
func (r *reader) isG(e ast.Expr) bool {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	return ok && IsFunc(model.Callee(r.info, call), string(model.Parasuite), "G")
}

func (r *reader) pointee(e *ast.StarExpr) spot {
	from, t := r.value(e.X), r.info.TypeOf(e.X)
	if hasKind[*types.Struct](r.info.TypeOf(e)) {
		return spot{value: from, within: from, object: t}
	}
	return spot{holder: r.element(t), value: join(from, r.element(t)), within: from, object: t}
}

func (r *reader) index(e *ast.IndexExpr) spot {
	p, t := r.spot(e.X), r.info.TypeOf(e.X)
	if t == nil || hasKind[*types.Signature](t) {
		return p // It instantiates a generic function.
	}
	r.value(e.Index)
	if !hasKind[*types.Array](t) {
		p.within = p.value
	}
	elem := r.element(t)
	return spot{holder: elem, value: join(p.value, elem), within: p.within, object: t, copied: []*Holder{elem}}
}

func (r *reader) slice(e *ast.SliceExpr) []*Holder {
	r.value(e.Low)
	r.value(e.High)
	r.value(e.Max)
	if t := r.info.TypeOf(e.X); hasKind[*types.Array](t) {
		return r.pointerTo(r.spot(e.X), t)
	}
	return r.value(e.X)
}

// pointerTo returns the holders for a pointer to p, which has type t.
func (r *reader) pointerTo(p spot, t types.Type) []*Holder {
	if !types.IsInterface(t) {
		r.make(t)
	}
	if hasKind[*types.Struct](t) {
		r.spread(t, p.copied)
	} else if r.refers(t) && p.holder != nil {
		pointee := r.element(types.NewPointer(t))
		r.flow(pointee, p.value...)
		r.flow(p.holder, pointee)
	}
	return p.within
}

func (r *reader) composite(lit *ast.CompositeLit) {
	t := r.info.TypeOf(lit)
	r.make(t)
	if ptr, ok := underlying[*types.Pointer](t); ok {
		t = ptr.Elem() // An element whose & is left out.
	}
	fields, unseen := model.Fields(t), model.Named(t) != nil && !r.isLoaded(model.Named(t).Obj())
	for i, elt := range lit.Elts {
		to, value := r.filledBy(t, fields, i, elt)
		if unseen {
			r.noteHanded(value, to.typ)
		}
		var m mode
		if unseen && hasKind[*types.Signature](r.info.TypeOf(value)) {
			m = kept
		}
		r.with(m, func() { r.flow(to, r.value(value)...) })
	}
}

// filledBy returns the holder and the value of the ith element of a literal of type t.
func (r *reader) filledBy(t types.Type, fields []*types.Var, i int, elt ast.Expr) (*Holder, ast.Expr) {
	kv, keyed := elt.(*ast.KeyValueExpr)
	if len(fields) == 0 {
		if keyed {
			r.flow(r.element(t), r.value(kv.Key)...)
			elt = kv.Value
		}
		return r.element(t), elt
	}
	field := fields[i]
	if keyed {
		field, elt = r.info.Uses[kv.Key.(*ast.Ident)].(*types.Var), kv.Value
	}
	r.use(elt, r.Variable(field))
	return r.Variable(field), elt
}

// literal summarises a function literal. It counts as called by the code around it.
func (r *reader) literal(lit *ast.FuncLit) {
	b := &Body{Name: r.in.Name, bodyKey: bodyKey{pos: lit.Pos()}, node: lit, pkg: r.in.pkg, parent: r.in, state: summarised, isTest: r.in.isTest}
	sig := r.info.TypeOf(lit).(*types.Signature)
	r.in.calls = append(r.in.calls, callTo{b, lit.Pos(), r.mode})
	r.keep(funcValue{body: b, sig: sig})
	inside := &reader{Facts: r.Facts, in: b, info: r.info}
	for i := range sig.Params().Len() {
		if param := sig.Params().At(i); r.refers(param.Type()) {
			inside.flow(r.Variable(param), r.passed(sig, i+1))
		}
	}
	inside.code(lit.Body, sig)
}
