package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// use follows an expression whose value goes somewhere unknown.
func (w *walker) use(e ast.Expr) { w.release(e, w.eval(e)) }

func (w *walker) release(e ast.Expr, v value) {
	if v.on == OnSuite && e != nil {
		w.emit(Escape, e, v)
	}
}

// eval follows an expression whose value is needed.
func (w *walker) eval(e ast.Expr) value { return w.read(w.place(e)) }

func (w *walker) read(v value) value {
	if v.variable != nil && !v.indirect {
		w.emit(Read, v.node, v)
		v.indirect = true
	}
	return v
}

func (w *walker) borrow(v value, method *types.Func) value {
	if v.variable != nil && !v.indirect {
		w.emit(Borrow, v.node, v).Callee = method
		v.indirect = true
	}
	return v
}

// place follows an expression short of reading the variable that it denotes.
func (w *walker) place(e ast.Expr) value {
	if e == nil || w.info().Types[e].IsType() {
		return value{}
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return w.place(e.X)
	case *ast.Ident:
		return w.ident(e)
	case *ast.SelectorExpr:
		return w.held(e, w.selector(e))
	case *ast.StarExpr:
		return w.eval(e.X)
	case *ast.TypeAssertExpr:
		return w.eval(e.X)
	case *ast.IndexExpr:
		w.use(e.Index)
		return w.held(e, w.part(w.place(e.X), w.info().TypeOf(e.X)))
	case *ast.SliceExpr:
		return w.slice(e)
	case *ast.UnaryExpr:
		return w.unary(e)
	case *ast.CallExpr:
		return w.call(e, func(call func()) { call() })
	}
	w.operands(e)
	return value{}
}

// operands follows an expression whose own value is of no interest.
func (w *walker) operands(e ast.Expr) {
	switch e := e.(type) {
	case *ast.FuncLit:
		w.literal(e)
	case *ast.BinaryExpr:
		w.eval(e.X)
		w.branch(func() { w.eval(e.Y) })
	case *ast.CompositeLit:
		for _, elt := range e.Elts {
			w.element(e, elt)
		}
	}
}

func (w *walker) element(lit *ast.CompositeLit, elt ast.Expr) {
	if kv, ok := elt.(*ast.KeyValueExpr); ok {
		w.use(kv.Key)
		elt = kv.Value
	}
	w.hand(lit, nil, elt, w.eval(elt))
}

func (w *walker) literal(lit *ast.FuncLit) {
	if w.filled[lit].closed() {
		w.made[lit] = w.env
		// Only here is an entry function's variable known to be the instance.
		if !w.inOutside() {
			return
		}
	}
	w.later(Stored, lit, func() { w.invoke(lit) })
}

func (w *walker) ident(id *ast.Ident) value {
	v, ok := w.info().Uses[id].(*types.Var)
	if !ok {
		return value{}
	}
	if isPackageVar(v) {
		return value{on: OnPackage, variable: w.Var(v), node: id}
	}
	if w.inOutside() && !v.IsField() && w.isPartOfSuite(v.Type()) {
		return w.self(w.scope.Instance)
	}
	return w.lookup(v)
}

// held returns the instance if e, a field or an element of something unknown, may
// hold it in an entry function, as a table of suites does. Otherwise it returns v.
func (w *walker) held(e ast.Expr, v value) value {
	if v.on == OnNothing && w.inOutside() && w.isPartOfSuite(w.info().TypeOf(e)) {
		return w.self(w.scope.Instance)
	}
	return v
}

func (w *walker) isPartOfSuite(t types.Type) bool {
	s := w.SuiteOf(t)
	return s != nil && slices.Contains(w.suite.withBases(), s)
}

func (w *walker) selector(e *ast.SelectorExpr) value {
	sel := w.info().Selections[e]
	switch {
	case sel == nil:
		return w.ident(e.Sel)
	case sel.Kind() == types.FieldVal:
		v, _ := w.walkFields(e, w.place(e.X), sel.Recv(), FieldPath(sel))
		return v
	case sel.Kind() == types.MethodVal:
		w.methodValue(e)
	}
	return value{}
}

// walkFields selects a path of fields from v, which has type t.
func (w *walker) walkFields(e ast.Expr, v value, t types.Type, path []*types.Var) (value, types.Type) {
	for _, field := range path {
		v, t = w.field(e, v, t, field), field.Type()
	}
	return v, t
}

func (w *walker) field(e ast.Expr, v value, t types.Type, field *types.Var) value {
	switch {
	case v.on == OnGlobals && v.variable == nil:
		return value{on: OnGlobals, instance: v.instance, variable: w.Var(field), node: e}
	case v.on != OnSuite:
		return w.part(v, t)
	case isAssertions(field) && (w.isSuite(t) || LibraryOf(field) != ""):
		v.on = OnAssertions
		w.emit(Select, e, v)
	case LibraryOf(field) != "":
	case field.Embedded() && (w.isSuite(field.Type()) || w.isMixin(field.Type())):
		v.holder = field.Type()
	default:
		v.on, v.variable, v.node = OnField, w.Var(field), e
	}
	return v
}

// part returns a field or element of v, which has type t.
func (w *walker) part(v value, t types.Type) value {
	if is[*types.Struct](t) || is[*types.Array](t) {
		v.partial = true
		return v
	}
	return w.read(v)
}

func (w *walker) slice(e *ast.SliceExpr) value {
	w.use(e.Low)
	w.use(e.High)
	w.use(e.Max)
	if is[*types.Array](w.info().TypeOf(e.X)) {
		return w.borrow(w.place(e.X), nil)
	}
	return w.eval(e.X)
}

func (w *walker) unary(e *ast.UnaryExpr) value {
	if e.Op == token.AND {
		return w.borrow(w.place(e.X), nil)
	}
	if v := w.eval(e.X); e.Op == token.ARROW {
		w.write(e.X, v) // A receive takes from the channel.
	}
	return value{}
}
