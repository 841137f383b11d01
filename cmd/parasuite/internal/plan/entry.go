package plan

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// planEntries allows for Run's returning before the suite is torn down.
func (p *planner) planEntries(s *Suite) *Reason {
	return firstReason(s.Entries, func(e *model.Entry) *Reason {
		if hook := p.has(s, "TearDownSuite", "HandleStats"); hook != "" {
			if reason := p.planEntry(s, e, hook); reason != nil {
				return reason
			}
		}
		return p.checkEditable(e.Call.Pos())
	})
}

// planEntry makes all that follows the call of Run wait for work, which will
// no longer be over when Run returns.
func (p *planner) planEntry(s *Suite, e *model.Entry, work string) *Reason {
	return p.planTail(s, model.Mention{Expr: e.Call, Pkg: e.Pkg, Stack: e.Stack}, e.Call.Args[0], work, nil)
}

// planTail requires the call m to be the last thing that the test t does.
func (p *planner) planTail(s *Suite, m model.Mention, t ast.Expr, work string, seen []ast.Node) *Reason {
	fn, next := following(m)
	param := paramOf(m.Pkg.Info, fn.node, t)
	if next == token.NoPos && param == nil {
		next = t.Pos()
	}
	if next != token.NoPos {
		return because(next, "the test goes on here after suite.Run, which would return before %s; give the suite a t.Run or a test function of its own", work)
	}
	if reason := p.planDefers(s, fn, param, work); reason != nil {
		return reason
	}
	if decl, ok := fn.node.(*ast.FuncDecl); ok && !slices.Contains(seen, fn.node) {
		return p.planCallers(s, &model.Func{Decl: decl, Pkg: m.Pkg}, param, work, append(seen, decl))
	} else if !ok && !fn.isSubtest() {
		return because(fn.node.Pos(), "whatever calls this function goes on after suite.Run, which would return before %s; give the suite a t.Run of its own", work)
	}
	return nil
}

func (p *planner) planCallers(s *Suite, fn *model.Func, t *types.Var, work string, seen []ast.Node) *Reason {
	if pos := p.unloaded[fn.Decl.Name.Pos()]; pos.IsValid() {
		return p.leftOut(pos, fn.Decl.Name.Name+" would return before "+work+", and")
	}
	i := slices.Index(slices.Collect(fn.Pkg.Info.TypeOf(fn.Decl.Name).(*types.Signature).Params().Variables()), t)
	return firstReason(p.References(fn), func(ref model.Mention) *Reason {
		if call := ref.Call(); call != nil && i < len(call.Args) {
			return p.planTail(s, ref.Up(), call.Args[i], work, seen)
		}
		if (function{ref.Expr, ref.Parent(), ref.Pkg}).isSubtest() {
			return nil
		}
		return because(ref.Expr.Pos(), "whatever calls this function goes on after suite.Run, which would return before %s; give the suite a t.Run of its own", work)
	})
}

// A function is a function's declaration, literal or name.
type function struct {
	node   ast.Node
	parent ast.Node
	pkg    *model.Package
}

func (f function) isSubtest() bool {
	call, ok := f.parent.(*ast.CallExpr)
	if !ok {
		return false
	}
	fn := model.Callee(f.pkg.Info, call)
	return fn != nil && fn.FullName() == "(*testing.T).Run"
}

// following returns the function around m, and the position of something in
// it that may run after m, if there is any.
func following(m model.Mention) (fn function, next token.Pos) {
	var child ast.Node = m.Expr
	for i, node := range slices.Backward(m.Stack) {
		switch node := node.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return function{node, m.Stack[i-1], m.Pkg}, next
		case *ast.BlockStmt:
			next = max(next, after(node.List, child))
		case *ast.CaseClause:
			next = max(next, after(node.Body, child))
		case *ast.ExprStmt, *ast.IfStmt, *ast.SwitchStmt:
		default:
			next = max(next, node.Pos())
		}
		child = node
	}
	return function{}, next
}

func after(list []ast.Stmt, stmt ast.Node) token.Pos {
	i := slices.IndexFunc(list, func(s ast.Stmt) bool { return s == stmt })
	if _, isCase := stmt.(*ast.CaseClause); isCase || i < 0 || i == len(list)-1 {
		return token.NoPos
	}
	if ret, ok := list[i+1].(*ast.ReturnStmt); ok && len(ret.Results) == 0 {
		return token.NoPos
	}
	return list[i+1].Pos()
}

// paramOf returns the parameter of fn that e names, or nil.
func paramOf(info *types.Info, fn ast.Node, e ast.Expr) *types.Var {
	id, _ := e.(*ast.Ident)
	v, ok := info.Uses[id].(*types.Var)
	if !ok || fn == nil || v.Kind() != types.ParamVar || v.Pos() < fn.Pos() {
		return nil
	}
	return v
}
