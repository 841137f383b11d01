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
		if !model.IsReference(e.Pkg.Info.TypeOf(e.Value)) {
			return because(e.Value.Pos(), "the library's Run takes a pointer to the suite; pass one")
		}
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
	return p.planTail(s, tail{model.Mention{Expr: e.Call, Pkg: e.Pkg, Stack: e.Stack}, e.Suite, work, nil}, e.Call.Args[0])
}

// A tail is a call that leads to suite.Run, and must be the last thing that its
// test does.
type tail struct {
	model.Mention
	suite *model.Suite
	work  string
	seen  []ast.Node // the functions between the call and suite.Run
}

// from returns the tail that ref, a call of the function fn, would be.
func (t tail) from(ref model.Mention, fn ast.Node) tail {
	return tail{ref.Up(), t.suite, t.work, append(slices.Clip(t.seen), fn)}
}

func (t tail) goesOn(pos token.Pos) *Reason {
	return because(pos, "the test goes on here after suite.Run, which would return before %s; give the suite a t.Run or a test function of its own", t.work)
}

func (t tail) callerGoesOn(pos token.Pos) *Reason {
	return because(pos, "whatever calls this function goes on after suite.Run, which would return before %s; give the suite a t.Run of its own", t.work)
}

// planTail requires the call m to be the last thing that the test t does.
func (p *planner) planTail(s *Suite, m tail, t ast.Expr) *Reason {
	if host := p.hostOf(m.Mention, t); host != nil {
		return p.planNested(s, m, host)
	}
	fn, next := following(m.Mention)
	param := paramOf(m.Pkg.Info, fn.node, t)
	if next.IsValid() {
		return m.goesOn(next)
	} else if param == nil {
		return because(t.Pos(), "this test may go on after suite.Run, which would return before %s; give the suite a t.Run of its own", m.work)
	}
	if reason := p.planDefers(s, fn, param, m.work); reason != nil {
		return reason
	}
	if decl, ok := fn.node.(*ast.FuncDecl); ok && !slices.Contains(m.seen, fn.node) {
		return p.planCallers(s, m, &model.Func{Decl: decl, Pkg: m.Pkg}, param)
	} else if !ok && !fn.isSubtest() {
		return m.callerGoesOn(fn.node.Pos())
	}
	return nil
}

// planCallers requires each call of fn, which holds m, to end the test t too.
func (p *planner) planCallers(s *Suite, m tail, fn *model.Func, t *types.Var) *Reason {
	if pos := p.unloaded[fn.Decl.Name.Pos()]; pos.IsValid() {
		return p.leftOut(pos, fn.Decl.Name.Name+" would return before "+m.work+", and")
	}
	i := slices.Index(slices.Collect(fn.Pkg.Info.TypeOf(fn.Decl.Name).(*types.Signature).Params().Variables()), t)
	return firstReason(p.References(fn), func(ref model.Mention) *Reason {
		if call := ref.Call(); call != nil && i < len(call.Args) {
			return p.planTail(s, m.from(ref, fn.Decl), call.Args[i])
		}
		if (function{ref.Expr, ref.Parent(), ref.Pkg}).isSubtest() {
			return nil
		}
		return m.callerGoesOn(ref.Expr.Pos())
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
