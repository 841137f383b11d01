package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

func (w *walker) stmt(stmt ast.Stmt) {
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		w.stmts(stmt.List)
	case *ast.ExprStmt:
		w.eval(stmt.X)
	case *ast.AssignStmt:
		w.assignStmt(stmt)
	case *ast.IncDecStmt:
		w.modify(stmt.X)
	case *ast.ReturnStmt:
		w.returnStmt(stmt)
	case *ast.IfStmt:
		w.ifStmt(stmt)
	case *ast.ForStmt:
		w.forStmt(stmt)
	case *ast.RangeStmt:
		w.rangeStmt(stmt)
	case *ast.CaseClause, *ast.CommClause:
		w.branch(func() { w.children(stmt) })
	case *ast.DeferStmt:
		w.call(stmt.Call, func(call func()) { w.putOff(stmt, call) })
	case *ast.GoStmt:
		w.call(stmt.Call, func(call func()) { w.later(Goroutine, stmt, call) })
	case nil:
	default:
		w.children(stmt)
	}
}

func (w *walker) stmts(list []ast.Stmt) {
	if slices.ContainsFunc(list, isLabeled) && slices.ContainsFunc(list, func(s ast.Stmt) bool { return hasStmt(s, isGoto) }) {
		w.unordered(list)
		return
	}
	for _, stmt := range list {
		skips := w.skips
		w.stmt(stmt)
		if w.skips != skips || hasStmt(stmt, isReturn) {
			w.block = w.block.child(false)
		}
	}
}

// unordered walks statements of which any may be passed over or repeated.
func (w *walker) unordered(list []ast.Stmt) {
	w.repeat(func() {
		for _, stmt := range list {
			w.branch(func() { w.stmt(stmt) })
		}
	})
}

// hasStmt reports whether stmt has a matching statement, outside of closures.
func hasStmt(stmt ast.Stmt, match func(ast.Node) bool) (found bool) {
	ast.Inspect(stmt, func(node ast.Node) bool {
		_, isExpr := node.(ast.Expr)
		found = found || match(node)
		return !found && !isExpr
	})
	return found
}

func isReturn(node ast.Node) bool {
	_, ok := node.(*ast.ReturnStmt)
	return ok
}

func isLabeled(stmt ast.Stmt) bool {
	_, ok := stmt.(*ast.LabeledStmt)
	return ok
}

func isGoto(node ast.Node) bool {
	branch, ok := node.(*ast.BranchStmt)
	return ok && branch.Tok == token.GOTO
}

// children walks the parts of a node that needs no treatment of its own.
func (w *walker) children(parent ast.Node) {
	ast.Inspect(parent, func(node ast.Node) bool {
		if node == parent {
			return true
		}
		switch node := node.(type) {
		case ast.Stmt:
			w.stmt(node)
		case ast.Expr:
			w.use(node)
		case *ast.ValueSpec:
			w.valueSpec(node)
		case *ast.GenDecl:
			return node.Tok == token.VAR
		}
		return false
	})
}

func (w *walker) returnStmt(stmt *ast.ReturnStmt) {
	for i, result := range stmt.Results {
		v := w.eval(result)
		if w.release(result, v); i == 0 && v.on != OnNothing && v.on != OnSuite {
			w.scope.result = v
		}
	}
}

func (w *walker) ifStmt(stmt *ast.IfStmt) {
	w.stmt(stmt.Init)
	w.use(stmt.Cond)
	w.branch(func() { w.stmt(stmt.Body) })
	w.branch(func() { w.stmt(stmt.Else) })
}

func (w *walker) forStmt(stmt *ast.ForStmt) {
	w.stmt(stmt.Init)
	w.repeat(func() {
		w.use(stmt.Cond)
		w.stmt(stmt.Body)
		w.stmt(stmt.Post)
	})
}

func (w *walker) rangeStmt(stmt *ast.RangeStmt) {
	elem := w.eval(stmt.X)
	w.repeat(func() {
		w.assign(stmt.Key, nil, value{})
		w.assign(stmt.Value, nil, elem)
		w.stmt(stmt.Body)
	})
}

func (w *walker) valueSpec(spec *ast.ValueSpec) {
	names := make([]ast.Expr, len(spec.Names))
	for i, name := range spec.Names {
		names[i] = name
	}
	w.assignStmt(&ast.AssignStmt{Lhs: names, Tok: token.DEFINE, Rhs: spec.Values})
}

func (w *walker) assignStmt(stmt *ast.AssignStmt) {
	values := make([]value, len(stmt.Lhs))
	for i, rhs := range stmt.Rhs {
		values[i] = w.eval(rhs)
	}
	if stmt.Tok != token.ASSIGN && stmt.Tok != token.DEFINE {
		w.modify(stmt.Lhs[0])
		return
	}
	for i, lhs := range stmt.Lhs {
		w.assign(lhs, nth(stmt.Rhs, i, len(stmt.Lhs)), values[i])
	}
}

// assign follows lhs = rhs, where rhs, which may be nil, has the value v.
func (w *walker) assign(lhs, rhs ast.Expr, v value) {
	if id, ok := lhs.(*ast.Ident); ok {
		if local, ok := w.info().ObjectOf(id).(*types.Var); !ok || !isPackageVar(local) {
			w.assignLocal(id, local, v)
			return
		}
	}
	w.release(rhs, v)
	if e := w.write(lhs, w.place(lhs)); e != nil {
		e.Value = rhs
	}
}

func (w *walker) assignLocal(id *ast.Ident, local *types.Var, v value) {
	if id.Name == "_" {
		return
	}
	// An older variable may outlive the walk's knowledge of it, and that of a type
	// switch has no object. In testify, a second name for the instance goes on
	// following the running subtest.
	if w.info().Defs[id] == nil || !IsReference(local.Type()) || v.on == OnSuite && w.suite.Library == Testify {
		w.release(id, v)
	}
	w.bind(local, v)
}

// modify follows an assignment such as e++ that reads what it writes.
func (w *walker) modify(e ast.Expr) {
	if v := w.place(e); !isIdent(e) || !v.indirect {
		w.read(v)
		w.write(e, v)
	}
}

func isIdent(e ast.Expr) bool {
	_, ok := e.(*ast.Ident)
	return ok
}

func (w *walker) write(e ast.Expr, v value) *Event {
	switch {
	case v.on == OnSuite:
		return w.emit(Escape, e, v)
	case !v.isPlace():
		return nil
	case v.indirect && v.variable != nil:
		return w.emit(Mutate, e, v)
	case v.partial:
		return w.emit(Update, v.node, v)
	}
	return w.emit(Write, e, v)
}
