package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// syncMapOf returns the variable or field that is the receiver in node, if that
// is a call of a method of a sync.Map.
func (r *reader) syncMapOf(node ast.Node, t target) *types.Var {
	if call, ok := node.(*ast.CallExpr); ok && model.IsNamed(t.recvType, "sync", "Map") {
		return lastVar(r.info, model.Receiver(call))
	}
	return nil
}

// isMemo reports whether the sync.Map v only remembers: no caller can tell
// whether an entry was there already. Every function that names v, other
// than a plain test that only looks in it, must
//
//   - load a key and store under that key, and neither delete nor range;
//   - use what it loaded, and return nothing else that tells a hit from a miss;
//   - store a value that depends on the key alone, and not on time or chance.
func (x *Facts) isMemo(v *types.Var) bool {
	if _, known := x.memos[v.Pos()]; !known {
		x.memos[v.Pos()] = x.isLoaded(v) && !v.Exported() && (v.IsField() || isGlobal(v)) && x.onlyRemembers(x.loaded[v.Pkg().Path()], v)
	}
	return x.memos[v.Pos()]
}

func (x *Facts) onlyRemembers(pkg *model.Package, v *types.Var) bool {
	for _, file := range pkg.Files {
		for _, decl := range file.Decls {
			if m := x.findMemo(pkg, decl, v); m.misused || len(m.keys) > 0 && !m.testsTheMemo() && !m.isSound() {
				return false
			}
		}
	}
	return true
}

// A memoUse is what one declaration does with a sync.Map.
type memoUse struct {
	*Facts
	pkg  *model.Package
	decl ast.Decl
	v    *types.Var

	misused bool
	keys    []ast.Expr
	loads   []*ast.AssignStmt
	values  []ast.Expr // what is stored, and the functions that a sync.Once runs
	stores  bool

	settled map[string]bool     // the expressions that the key determines
	looked  map[*types.Var]bool // the local variables that have been followed
}

func (x *Facts) findMemo(pkg *model.Package, decl ast.Decl, v *types.Var) *memoUse {
	m := &memoUse{Facts: x, pkg: pkg, decl: decl, v: v}
	ast.PreorderStack(decl, nil, func(node ast.Node, stack []ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok && IsFunc(model.Callee(pkg.Info, call), "sync", "Do") {
			m.values = append(m.values, call.Args...)
		}
		e, _ := node.(ast.Expr)
		if named := lastVar(pkg.Info, e); named == nil || named.Pos() != v.Pos() || e.Pos() == v.Pos() {
			return true
		}
		m.add(e, stack)
		return false
	})
	return m
}

// add notes e, which names the map and is within the nodes of stack.
func (m *memoUse) add(e ast.Expr, stack []ast.Node) {
	if kv, ok := stack[len(stack)-1].(*ast.KeyValueExpr); ok && kv.Key == e {
		return // The map is being made.
	}
	call, ok := stack[len(stack)-2].(*ast.CallExpr)
	if !ok || model.Receiver(call) != e || !IsFunc(model.Callee(m.pkg.Info, call), "sync", "Load", "LoadOrStore", "Store") {
		m.misused = true
		return
	}
	m.keys, m.values, m.stores = append(m.keys, call.Args[0]), append(m.values, call.Args[1:]...), m.stores || len(call.Args) > 1
	if load, ok := stack[len(stack)-3].(*ast.AssignStmt); ok {
		m.loads = append(m.loads, load)
	} else if _, ok := stack[len(stack)-3].(*ast.ExprStmt); !ok {
		m.misused = true
	}
}

// testsTheMemo reports whether the declaration is a test function that only looks in the map.
func (m *memoUse) testsTheMemo() bool {
	decl, ok := m.decl.(*ast.FuncDecl)
	return ok && decl.Recv == nil && model.IsTestName(decl.Name.Name) && !m.stores
}

func (m *memoUse) isSound() bool {
	decl, ok := m.decl.(*ast.FuncDecl)
	if !ok || !m.stores || len(m.loads) == 0 || slices.ContainsFunc(m.loads, m.revealsHit) || m.varies(decl) {
		return false
	}
	if slices.ContainsFunc(m.keys, func(key ast.Expr) bool { return types.ExprString(key) != types.ExprString(m.keys[0]) }) {
		return false
	}
	m.settled, m.looked = map[string]bool{}, map[*types.Var]bool{}
	m.settle(m.keys[0])
	return !slices.ContainsFunc(m.values, m.dependsOnMore)
}

func (m *memoUse) varies(decl *ast.FuncDecl) bool {
	r := m.Reach([]*Body{m.Body(m.pkg.Info.Defs[decl.Name].(*types.Func))})
	return slices.ContainsFunc(r.Effects(), func(e *Effect) bool { return e.Kind == Vary || e.Kind == UseDatabase })
}

// revealsHit reports whether the function drops the value in load, or uses its
// second result for anything but a choice between that value and making one.
func (m *memoUse) revealsHit(load *ast.AssignStmt) (reveals bool) {
	info := m.pkg.Info
	if len(load.Lhs) != 2 || types.ExprString(load.Lhs[0]) == "_" {
		return true
	}
	value, hit := lastVar(info, load.Lhs[0]), lastVar(info, load.Lhs[1])
	ast.PreorderStack(m.decl, nil, func(node ast.Node, stack []ast.Node) bool {
		if e, ok := node.(*ast.Ident); ok && hit != nil && info.Uses[e] == hit {
			reveals = reveals || !m.choosesBy(stack, value)
		}
		return true
	})
	return reveals
}

// choosesBy reports whether stack ends with if !ok, if ok and a branch that does
// no more than hand value on, or an assignment to ok.
func (m *memoUse) choosesBy(stack []ast.Node, value *types.Var) bool {
	switch parent := stack[len(stack)-1].(type) {
	case *ast.AssignStmt:
		return slices.Contains(m.loads, parent)
	case *ast.UnaryExpr:
		miss, ok := stack[len(stack)-2].(*ast.IfStmt)
		return ok && slices.ContainsFunc(m.keys, func(key ast.Expr) bool { return miss.Body.Pos() < key.Pos() && key.Pos() < miss.Body.End() })
	case *ast.IfStmt:
		return !slices.ContainsFunc(parent.Body.List, func(stmt ast.Stmt) bool { return !m.handsOn(stmt, value) })
	}
	return false
}

// handsOn reports whether stmt returns or assigns nothing but value, and nil.
func (m *memoUse) handsOn(stmt ast.Stmt, value *types.Var) bool {
	var results []ast.Expr
	switch stmt := stmt.(type) {
	case *ast.ReturnStmt:
		results = stmt.Results
	case *ast.AssignStmt:
		results = stmt.Rhs
	default:
		return false
	}
	return !slices.ContainsFunc(results, func(e ast.Expr) bool {
		return !m.pkg.Info.Types[e].IsNil() && !slices.Contains(variablesIn(m.pkg.Info, e), value)
	})
}

// lastVar returns the variable or field that e names, or nil.
func lastVar(info *types.Info, e ast.Expr) *types.Var { return Variable(info, lastName(e)) }
