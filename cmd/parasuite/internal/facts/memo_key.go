package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// settle notes the expressions that make up key.
func (m *memoUse) settle(key ast.Expr) {
	switch e := ast.Unparen(key).(type) {
	case *ast.BinaryExpr:
		m.settle(e.X)
		m.settle(e.Y)
	case *ast.KeyValueExpr:
		m.settle(e.Value)
	case *ast.CompositeLit:
		m.settleAll(e.Elts)
	case *ast.CallExpr:
		if m.pkg.Info.Types[e.Fun].IsType() || IsFunc(model.Callee(m.pkg.Info, e), "fmt", "Sprintf", "Sprint") {
			m.settleAll(e.Args)
		}
	case *ast.Ident:
		if v := lastVar(m.pkg.Info, e); v != nil && !m.settled[e.Name] && len(m.Assignments(m.pkg, v)) == 1 {
			m.settled[e.Name] = true
			m.settle(m.Assignments(m.pkg, v)[0].Value)
		}
	}
	if key != nil {
		m.settled[types.ExprString(key)] = true
	}
}

func (m *memoUse) settleAll(parts []ast.Expr) {
	for _, part := range parts {
		m.settle(part)
	}
}

// dependsOnMore reports whether value depends on anything that may differ between
// two calls with one key.
func (m *memoUse) dependsOnMore(value ast.Expr) (more bool) {
	ast.Inspect(value, func(node ast.Node) bool {
		e, ok := node.(ast.Expr)
		if ok && m.settled[types.ExprString(e)] {
			return false
		}
		if id, ok := e.(*ast.Ident); ok && lastVar(m.pkg.Info, id) != nil {
			more = more || m.differs(lastVar(m.pkg.Info, id), value)
		}
		return !more
	})
	return more
}

// differs is dependsOnMore for a variable that is named within e.
func (m *memoUse) differs(v *types.Var, e ast.Expr) bool {
	switch {
	case v.IsField() || e.Pos() <= v.Pos() && v.Pos() < e.End():
		return false
	case isGlobal(v):
		return m.global(m.Variable(v)).assigned
	case v.Kind() == types.RecvVar:
		return !m.v.IsField() // A field's memo belongs to one receiver.
	case v.Kind() == types.ParamVar:
		return !isInert(v.Type())
	case m.looked[v]:
		return false
	}
	m.looked[v] = true
	return slices.ContainsFunc(m.inputs(v), m.dependsOnMore)
}

// variablesIn returns the variables and fields that code names.
func variablesIn(info *types.Info, code ast.Node) (vars []*types.Var) {
	for node := range ast.Preorder(code) {
		if id, ok := node.(*ast.Ident); ok && lastVar(info, id) != nil {
			vars = append(vars, lastVar(info, id))
		}
	}
	return vars
}

// inputs returns the expressions on which the value of the local variable v may depend.
func (m *memoUse) inputs(v *types.Var) (list []ast.Expr) {
	for _, a := range m.Assignments(m.pkg, v) {
		list = append(list, a.Value)
	}
	ast.PreorderStack(m.decl, nil, func(node ast.Node, stack []ast.Node) bool {
		targets, values := filledIn(node)
		if slices.ContainsFunc(targets, func(e ast.Expr) bool { return model.RootVar(m.pkg.Info, e) == v }) {
			list = slices.Concat(list, values, conditions(stack, v))
		}
		return true
	})
	return slices.DeleteFunc(list, func(e ast.Expr) bool { return e == nil })
}

// filledIn returns what stmt may fill, and from what. A call whose result is
// unused may fill any of its operands.
func filledIn(stmt ast.Node) (targets, values []ast.Expr) {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		return stmt.Lhs, stmt.Rhs
	case *ast.ExprStmt:
		if call, ok := stmt.X.(*ast.CallExpr); ok {
			return append(slices.Clone(call.Args), model.Receiver(call)), []ast.Expr{call}
		}
	}
	return model.AssignedBy(stmt), nil
}

// conditions returns what decides whether the code at the end of stack runs, once v exists.
func conditions(stack []ast.Node, v *types.Var) (list []ast.Expr) {
	for _, node := range stack {
		if node.Pos() < v.Pos() {
			continue
		}
		switch node := node.(type) {
		case *ast.IfStmt:
			list = append(list, node.Cond)
		case *ast.ForStmt:
			list = append(list, node.Cond)
		case *ast.RangeStmt:
			list = append(list, node.X)
		case *ast.SwitchStmt:
			list = append(list, node.Tag)
		case *ast.CaseClause:
			list = append(list, node.List...)
		}
	}
	return list
}
