package model

import (
	"go/ast"
	"go/types"
)

// A Slot is a local variable, a parameter or a field of a table that only ever
// holds function literals, and that only a suite's own code calls. A trace
// shows those literals where they are called, and not where they are made.
type Slot struct {
	Var      *types.Var
	Type     *ast.FuncType // as declared; nil if inferred or named
	Literals []Use[*ast.FuncLit]
	Calls    []Use[*ast.CallExpr] // but not those of Run that take the slot as their callback

	declared bool // by the program, which therefore holds all its uses
	run      bool // it is the callback of some Run
	open     bool // it has a use that cannot be followed
}

// A Use is a piece of syntax that mentions a [Slot].
type Use[N ast.Node] struct {
	Node N
	Pkg  *Package
	Self *types.Var // see [Program.Self]
}

// SlotOf returns the slot that e names, or nil.
func (p *Program) SlotOf(info *types.Info, e ast.Expr) *Slot {
	if sel, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		e = sel.Sel
	}
	if id, ok := ast.Unparen(e).(*ast.Ident); ok && info.Uses[id] != nil {
		if slot := p.slots[keyOf(info.Uses[id])]; slot.closed() {
			return slot
		}
	}
	return nil
}

func (s *Slot) closed() bool {
	return s != nil && s.declared && !s.open && len(s.Literals) > 0 && (s.run || len(s.Calls) > 0)
}

// slot returns the record of obj, which is discarded unless obj is a variable
// that holds a function.
func (p *Program) slot(obj types.Object) *Slot {
	v, ok := obj.(*types.Var)
	if !ok || v == nil || !is[*types.Signature](v.Type()) {
		return &Slot{open: true}
	}
	if p.slots[keyOf(v)] == nil {
		p.slots[keyOf(v)] = &Slot{Var: v, open: isPackageVar(v)}
	}
	return p.slots[keyOf(v)]
}

// A slotIndexer records the uses of slots in one file.
type slotIndexer struct {
	*Program
	pkg   *Package
	stack []ast.Node
	known map[*ast.Ident]bool // mentions that a slot may have
}

func (p *Program) indexSlots(pkg *Package, file *ast.File) {
	x := &slotIndexer{Program: p, pkg: pkg, known: map[*ast.Ident]bool{}}
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		x.stack = stack
		x.visit(node)
		return true
	})
}

func (x *slotIndexer) visit(node ast.Node) {
	switch node := node.(type) {
	case *ast.Field:
		x.field(node)
	case *ast.ValueSpec:
		x.valueSpec(node)
	case *ast.AssignStmt:
		for i, lhs := range node.Lhs {
			x.fill(x.mention(lhs), nth(node.Rhs, i, len(node.Lhs)))
		}
	case *ast.CompositeLit:
		x.structLiteral(node)
	case *ast.CallExpr:
		x.call(node)
	case *ast.BinaryExpr: // Functions compare only with nil.
		x.mention(node.X)
		x.mention(node.Y)
	case *ast.Ident:
		slot := x.slot(x.pkg.Info.ObjectOf(node))
		slot.declared = slot.declared || x.pkg.Info.Defs[node] != nil
		slot.open = slot.open || !x.known[node]
	}
}

// mention returns the slot that e names, and notes that this use is understood.
func (x *slotIndexer) mention(e ast.Expr) *Slot {
	if sel, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		e = sel.Sel
	}
	id, ok := ast.Unparen(e).(*ast.Ident)
	if !ok {
		return x.slot(nil)
	}
	x.known[id] = true
	return x.slot(x.pkg.Info.ObjectOf(id))
}

// field accepts the parameters of declared functions, and the fields of
// structs other than suites, whose closures may outlive a test.
func (x *slotIndexer) field(field *ast.Field) {
	switch owner := x.stack[len(x.stack)-2].(type) {
	case *ast.FuncType:
		if _, ok := x.stack[len(x.stack)-3].(*ast.FuncDecl); !ok || x.stack[len(x.stack)-1] != owner.Params {
			return
		}
	case *ast.StructType:
		if spec, ok := x.stack[len(x.stack)-3].(*ast.TypeSpec); ok && x.SuiteOf(x.pkg.Info.TypeOf(spec.Name)) != nil {
			return
		}
	}
	for _, name := range field.Names {
		x.mention(name).Type, _ = field.Type.(*ast.FuncType)
	}
}

func (x *slotIndexer) valueSpec(spec *ast.ValueSpec) {
	for i, name := range spec.Names {
		slot := x.mention(name)
		slot.Type, _ = spec.Type.(*ast.FuncType)
		if len(spec.Values) > 0 {
			x.fill(slot, nth(spec.Values, i, len(spec.Names)))
		}
	}
}

func (x *slotIndexer) structLiteral(lit *ast.CompositeLit) {
	fields := Fields(x.pkg.Info.TypeOf(lit))
	for i, elt := range lit.Elts[:min(len(lit.Elts), len(fields))] {
		if kv, ok := elt.(*ast.KeyValueExpr); ok {
			x.fill(x.mention(kv.Key), kv.Value)
		} else {
			x.fill(x.slot(fields[i]), elt)
		}
	}
}

func (x *slotIndexer) call(call *ast.CallExpr) {
	fn := Callee(x.pkg.Info, call)
	if fn == nil {
		if slot := x.mention(call.Fun); !slot.open {
			self := x.Self(x.pkg.Info, x.stack)
			slot.Calls = append(slot.Calls, Use[*ast.CallExpr]{call, x.pkg, self})
			slot.open = self == nil
		}
		return
	}
	if StartsSubtest(fn) || isRows(fn) {
		x.mention(call.Args[len(call.Args)-1]).run = true
	}
	for i := range fn.Signature().Params().Len() {
		x.fill(x.slot(fn.Signature().Params().At(i)), nth(call.Args, i, len(call.Args)))
	}
}

// fill records that slot is given the value e, which is nil if unknown.
func (x *slotIndexer) fill(slot *Slot, e ast.Expr) {
	if lit, ok := ast.Unparen(e).(*ast.FuncLit); ok {
		slot.Literals = append(slot.Literals, Use[*ast.FuncLit]{lit, x.pkg, x.Self(x.pkg.Info, x.stack)})
		x.filled[lit] = slot
	} else if !x.pkg.Info.Types[e].IsNil() {
		slot.open = true
	}
}

// nth returns the ith of n values, or nil if list does not spell them out.
func nth(list []ast.Expr, i, n int) ast.Expr {
	if len(list) != n || i >= n {
		return nil
	}
	return list[i]
}

// StartsSubtest reports whether fn is either library's Run method, or the
// Subtest function. Its callback is its last argument.
func StartsSubtest(fn *types.Func) bool {
	isRun := fn != nil && fn.Name() == "Run" && fn.Signature().Recv() != nil && LibraryOf(fn) != ""
	return isRun || isLibraryFunc(fn, "Subtest")
}
