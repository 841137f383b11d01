package plan

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkEntries requires calls of Run that can be rewritten.
func (p declarations) checkEntries(s *Suite) *Reason {
	return firstReason(s.Entries, func(e *model.Entry) *Reason {
		if !model.IsReference(e.Pkg.Info.TypeOf(e.Value)) {
			return because(e.Value.Pos(), "the library's Run takes a pointer to the suite; pass one")
		}
		return p.checkEditable(e.Call.Pos())
	})
}

// planTails makes all that follows the calls of Run wait for work, which waits
// for parallel tests and so is not over when Run returns.
func (p teardowns) planTails(s *Suite, work string) *Reason {
	return firstReason(s.Entries, func(e *model.Entry) *Reason {
		defers, reason := p.defersAfter(e, work)
		for _, d := range defers {
			s.Defers = appendNew(slices.Clip(s.Defers), d)
		}
		return reason
	})
}

// defersAfter returns the defer statements that follow e, or the reason why
// something that follows it cannot wait for work.
func (p teardowns) defersAfter(e *model.Entry, work string) ([]Defer, *Reason) {
	t := &tail{codebase: p.codebase, work: work}
	reason := t.followEntry(e)
	return t.defers, reason
}

// A tail finds out whether a call of Run is the last thing that its test does,
// apart from defer statements that can become cleanups.
type tail struct {
	codebase *codebase
	work     string     // what is not over when Run returns
	seen     []ast.Node // the functions whose callers have been followed
	defers   []Defer

	allowsSuites bool     // further calls of Run may follow
	nextSuite    ast.Stmt // the first of those
}

func (t *tail) followEntry(e *model.Entry) *Reason {
	return t.follow(model.Mention{Expr: e.Call, Pkg: e.Pkg, Stack: e.Stack}, e.Call.Args[0])
}

// passes reports whether stmt may follow, because it only runs another suite.
func (t *tail) passes(stmt ast.Stmt) bool {
	expr, ok := stmt.(*ast.ExprStmt)
	if !ok || !t.allowsSuites || !slices.ContainsFunc(t.codebase.Entries, func(e *model.Entry) bool { return e.Call == expr.X && t.mayOvertake(e) }) {
		return false
	}
	t.nextSuite = cmp.Or(t.nextSuite, stmt)
	return true
}

// mayOvertake reports whether e may run while the tests of an earlier suite still wait.
func (t *tail) mayOvertake(e *model.Entry) bool {
	runsCode := func(call *ast.CallExpr) bool { return call != e.Call && !e.Pkg.Info.Types[call.Fun].IsBuiltin() }
	return e.Suite != nil && !model.Has(e.Call, runsCode) && t.codebase.checkDirectives(e.Suite, keepAlone) == nil
}

// follow looks at call, which leads to Run and is given the T of test.
func (t *tail) follow(call model.Mention, test ast.Expr) *Reason {
	fn, next := t.following(call)
	param := paramOf(call.Pkg.Info, fn.node, test)
	if next.IsValid() {
		return because(next, "the test goes on here after suite.Run, which would return before %s; give the suite a t.Run or a test function of its own", t.work)
	} else if param == nil {
		return because(test.Pos(), "this test may go on after suite.Run, which would return before %s; give the suite a t.Run of its own", t.work)
	}
	if reason := t.addDefers(fn, param); reason != nil {
		return reason
	}
	if decl, ok := fn.node.(*ast.FuncDecl); ok && !slices.Contains(t.seen, fn.node) {
		t.seen = append(t.seen, decl)
		return t.followCallers(&model.Func{Decl: decl, Pkg: call.Pkg}, param)
	} else if !ok && !fn.isSubtest() {
		return t.callerGoesOn(fn.node.Pos())
	}
	return nil
}

// followCallers follows each call of fn, whose parameter test is the T.
func (t *tail) followCallers(fn *model.Func, test *types.Var) *Reason {
	if pos := t.codebase.unloaded[fn.Decl.Name.Pos()]; pos.IsValid() {
		return t.codebase.leftOut(pos, fn.Decl.Name.Name+" would return before "+t.work+", and")
	}
	i := slices.Index(slices.Collect(objectOf(fn).Signature().Params().Variables()), test)
	return firstReason(t.codebase.References(fn), func(ref model.Mention) *Reason {
		if call := ref.Call(); call != nil && i < len(call.Args) {
			return t.follow(ref.Up(), call.Args[i])
		}
		if (function{ref.Expr, ref.Parent(), ref.Pkg}).isSubtest() {
			return nil
		}
		return t.callerGoesOn(ref.Expr.Pos())
	})
}

func (t *tail) callerGoesOn(pos token.Pos) *Reason {
	return because(pos, "whatever calls this function goes on after suite.Run, which would return before %s; give the suite a t.Run of its own", t.work)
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
func (t *tail) following(m model.Mention) (fn function, next token.Pos) {
	var child ast.Node = m.Expr
	for i, node := range slices.Backward(m.Stack) {
		switch node := node.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return function{node, m.Stack[i-1], m.Pkg}, next
		case *ast.BlockStmt:
			next = max(next, t.after(node.List, child))
		case *ast.CaseClause:
			next = max(next, t.after(node.Body, child))
		case *ast.ExprStmt, *ast.IfStmt, *ast.SwitchStmt:
		default:
			next = max(next, node.Pos())
		}
		child = node
	}
	return function{}, next
}

func (t *tail) after(list []ast.Stmt, stmt ast.Node) token.Pos {
	i := slices.IndexFunc(list, func(s ast.Stmt) bool { return s == stmt })
	if _, isCase := stmt.(*ast.CaseClause); isCase || i < 0 {
		return token.NoPos
	}
	for _, next := range list[i+1:] {
		if ret, ok := next.(*ast.ReturnStmt); ok && len(ret.Results) == 0 {
			break
		} else if !t.passes(next) {
			return next.Pos()
		}
	}
	return token.NoPos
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
