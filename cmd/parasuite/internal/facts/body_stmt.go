package facts

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

func (r *reader) stmt(stmt ast.Node) {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		assignAll(r, stmt.Lhs, stmt.Rhs)
	case *ast.ValueSpec:
		r.declare(stmt)
	case *ast.IncDecStmt:
		r.assign(stmt.X, nil)
	case *ast.SendStmt:
		r.flow(r.element(r.info.TypeOf(stmt.Chan)), r.value(stmt.Value)...)
		r.write(stmt, r.info.TypeOf(stmt.Chan), r.value(stmt.Chan)...)
	case *ast.ReturnStmt:
		for _, result := range stmt.Results {
			r.flow(r.results(), r.value(result)...)
		}
	case *ast.RangeStmt:
		r.rangeStmt(stmt)
	case *ast.TypeSwitchStmt:
		r.typeSwitch(stmt)
	case *ast.BlockStmt:
		r.block(stmt)
	case *ast.IfStmt:
		r.ifStmt(stmt)
	case *ast.DeferStmt:
		r.with(late, func() { r.value(stmt.Call) })
	case *ast.GoStmt:
		r.with(spawned, func() { r.value(stmt.Call) })
	case nil, *ast.TypeSpec:
	default:
		r.children(stmt)
	}
}

// children reads the parts of a node that needs no treatment of its own.
func (r *reader) children(parent ast.Node) {
	ast.Inspect(parent, func(node ast.Node) bool {
		if e, ok := node.(ast.Expr); ok && node != parent {
			r.value(e)
		} else if node != parent {
			r.stmt(node)
		}
		return node == parent
	})
}

func (r *reader) block(block *ast.BlockStmt) {
	outer := r.mode
	for _, stmt := range block.List {
		if r.stmt(stmt); r.returnsWithoutFlag(stmt) {
			r.mode |= optional
		}
	}
	r.mode = outer
}

func (r *reader) ifStmt(stmt *ast.IfStmt) {
	r.stmt(stmt.Init)
	r.value(stmt.Cond)
	var ifTrue, ifFalse mode
	if value, known := r.withoutFlags(stmt.Cond); known && value {
		ifFalse = optional
	} else if known {
		ifTrue = optional
	}
	r.with(ifTrue, func() { r.stmt(stmt.Body) })
	r.with(ifFalse, func() { r.stmt(stmt.Else) })
}

func (r *reader) rangeStmt(stmt *ast.RangeStmt) {
	t, from := r.info.TypeOf(stmt.X), r.value(stmt.X)
	if hasKind[*types.Chan](t) {
		r.write(stmt.X, t, from...)
	} else if hasKind[*types.Signature](t) {
		r.callValue(stmt.X, t, from)
	}
	for _, target := range []ast.Expr{stmt.Key, stmt.Value} {
		if target != nil {
			r.assign(target, join(from, r.element(t)))
		}
	}
	r.stmt(stmt.Body)
}

// typeSwitch gives one holder to the variables of all clauses, which have one position.
func (r *reader) typeSwitch(stmt *ast.TypeSwitchStmt) {
	r.stmt(stmt.Init)
	if assign, ok := stmt.Assign.(*ast.AssignStmt); ok {
		r.flow(r.holder(holderKey{pos: assign.Lhs[0].Pos()}, nil), r.value(assign.Rhs[0].(*ast.TypeAssertExpr).X)...)
	} else {
		r.stmt(stmt.Assign)
	}
	r.stmt(stmt.Body)
}

func (r *reader) declare(spec *ast.ValueSpec) {
	if len(spec.Values) > 0 {
		assignAll(r, spec.Names, spec.Values)
	} else if t := r.info.TypeOf(spec.Type); t != nil && !types.IsInterface(t) {
		r.make(t)
	}
}

// initialize reads the declaration of package variables. It need not note where
// the values go: all that a package variable refers to is shared.
func (r *reader) initialize(spec *ast.ValueSpec) {
	for _, value := range spec.Values {
		r.value(value)
	}
}

func assignAll[E ast.Expr](r *reader, targets []E, values []ast.Expr) {
	var from []*Holder
	for i, target := range targets {
		if i < len(values) {
			r.with(r.modeOfAssigned(target, values[i]), func() { from = r.value(values[i]) })
		}
		r.assign(target, from)
	}
}

// modeOfAssigned is kept for a literal that goes to a local variable, and from
// there to other code.
func (r *reader) modeOfAssigned(target, value ast.Expr) mode {
	id, _ := target.(*ast.Ident)
	if _, isLiteral := value.(*ast.FuncLit); isLiteral && id != nil && r.in.isTest && !isOnlyCalled(r.info, r.info.ObjectOf(id), r.in.node) {
		return kept
	}
	return 0
}

// isOnlyCalled reports whether code does nothing with the variable v but call it.
func isOnlyCalled(info *types.Info, v types.Object, code ast.Node) bool {
	others := 0
	for node := range ast.Preorder(code) {
		if call, ok := node.(*ast.CallExpr); ok && names(info, call.Fun, v) {
			others--
		} else if id, ok := node.(*ast.Ident); ok && names(info, id, v) {
			others++
		}
	}
	return others == 0
}

// names reports whether e is a use of v.
func names(info *types.Info, e ast.Expr, v types.Object) bool {
	id, ok := ast.Unparen(e).(*ast.Ident)
	return ok && v != nil && info.Uses[id] == v
}

// assign reads an assignment to target, of a value that comes from the given holders.
func (r *reader) assign(target ast.Expr, from []*Holder) {
	if id, ok := target.(*ast.Ident); ok && id.Name == "_" {
		return
	}
	p, t := r.spot(target), r.info.TypeOf(target)
	r.write(target, p.object, p.within...)
	switch {
	case p.holder == nil:
		r.spread(t, from)
	case p.holder.variable != nil && p.holder.variable.IsField():
		p.holder.setters = append(p.holder.setters, r.at(target))
		fallthrough
	default:
		if r.refers(t) {
			r.flow(p.holder, from...)
		}
	}
}

// spread notes that a struct of type t is copied from the holders to memory that
// is reached through a pointer. Its fields still refer to what they did.
func (r *reader) spread(t types.Type, from []*Holder) {
	if t == nil || len(from) == 0 || !r.refers(t) {
		return
	}
	for _, field := range model.Fields(t) {
		if r.refers(field.Type()) {
			r.flow(r.Variable(field), from...)
		}
	}
}

func (r *reader) unary(e *ast.UnaryExpr) []*Holder {
	if e.Op == token.AND {
		return r.pointerTo(r.spot(e.X), r.info.TypeOf(e.X))
	}
	from := r.value(e.X)
	if t := r.info.TypeOf(e.X); e.Op == token.ARROW {
		r.write(e, t, from...) // A receive takes from the channel.
		return join(from, r.element(t))
	}
	return nil
}
