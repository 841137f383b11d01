package plan

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// planEntryFuncs gives each suite the test functions that run it, and that do
// not call t.Parallel() yet.
func planEntryFuncs(p *codebase, families []*Family) {
	planned := map[*model.Suite]*Suite{}
	for _, f := range families {
		for _, s := range f.Suites {
			planned[s.Suite] = s
		}
	}
	funcs := map[*ast.FuncDecl]*EntryFunc{}
	for _, e := range p.Entries {
		for _, runner := range runnersOf(p.Program, []*model.Entry{e}) {
			if funcs[runner.Decl] == nil {
				funcs[runner.Decl] = newEntryFunc(p, runner)
			}
			if fn := funcs[runner.Decl]; fn != nil {
				fn.add(e, planned[e.Suite])
			}
		}
	}
}

// add notes that fn leads to e, which runs s. That is nil if it has no plan.
func (fn *EntryFunc) add(e *model.Entry, s *Suite) {
	if last, ok := fn.Decl.Body.List[len(fn.Decl.Body.List)-1].(*ast.ExprStmt); ok && last.X == e.Call {
		fn.canPauseLast = paramOf(e.Pkg.Info, fn.Decl, e.Call.Args[0]) == fn.T && !fn.mayLeaveWork(e.Pkg.Info)
	}
	if s == nil {
		fn.obstacle = because(e.Call.Pos(), "%s also runs this suite, which is not read; give that a test function of its own", fn.Decl.Name)
	} else if !slices.Contains(fn.suites, s) {
		fn.suites, s.entryFuncs = append(fn.suites, s), append(s.entryFuncs, fn)
	}
}

// mayLeaveWork reports whether fn has a defer, or may register a cleanup: it uses its
// T for more than to skip and for one call of Run.
func (fn *EntryFunc) mayLeaveWork(info *types.Info) bool {
	uses := 0
	for id := range model.All[*ast.Ident](fn.Decl.Body) {
		if info.Uses[id] == fn.T {
			uses++
		}
	}
	for sel := range model.All[*ast.SelectorExpr](fn.Decl.Body) {
		if id, ok := sel.X.(*ast.Ident); ok && info.Uses[id] == fn.T && strings.HasPrefix(sel.Sel.Name, "Skip") {
			uses--
		}
	}
	return uses > 1 || model.First[*ast.DeferStmt](fn.Decl) != nil
}

// newEntryFunc returns nil unless go test runs fn as a sequential test.
func newEntryFunc(p *codebase, fn *model.Func) *EntryFunc {
	sig, name := objectOf(fn).Signature(), fn.Decl.Name.Name
	if sig.Recv() != nil || !model.IsTestName(name) || !strings.HasSuffix(p.ws.File(fn.Decl.Pos()).Name, "_test.go") ||
		sig.Params().Len() != 1 || !model.IsNamed(sig.Params().At(0).Type(), "testing", "T") {
		return nil
	}
	t := sig.Params().At(0)
	if slices.ContainsFunc(fn.Decl.Body.List, func(stmt ast.Stmt) bool {
		call, ok := stmt.(*ast.ExprStmt)
		return ok && types.ExprString(call.X) == t.Name()+".Parallel()"
	}) {
		return nil
	}
	return &EntryFunc{Decl: fn.Decl, T: t, obstacle: checkEntryFunc(p, fn, t)}
}

// checkEntryFunc requires that go test alone calls fn, and that fn can be given a call of Parallel.
func checkEntryFunc(p *codebase, fn *model.Func, t *types.Var) *Reason {
	name, pos := fn.Decl.Name.Name, p.unloaded[fn.Decl.Name.Pos()]
	if refs := p.References(fn); len(refs) > 0 {
		pos = refs[0].Expr.Pos()
	}
	if pos.IsValid() {
		return because(pos, "%s is also called here; move its body to a function that both can call", name)
	}
	if t.Name() == "_" || t.Name() == "" {
		return because(fn.Decl.Pos(), "%s has no name for its T; give it one", name)
	}
	return p.checkEditable(fn.Decl.Pos())
}

// runnersOf returns the functions that hold entries, and all that lead to them.
func runnersOf(prog *model.Program, entries []*model.Entry) (runners []*model.Func) {
	seen := map[ast.Decl]bool{}
	add := func(m model.Mention) {
		if decl, ok := m.Decl().(*ast.FuncDecl); ok && !seen[decl] {
			runners, seen[decl] = append(runners, &model.Func{Decl: decl, Pkg: m.Pkg}), true
		}
	}
	for _, e := range entries {
		add(model.Mention{Expr: e.Call, Pkg: e.Pkg, Stack: e.Stack})
	}
	for i := 0; i < len(runners); i++ {
		for _, ref := range prog.References(runners[i]) {
			add(ref)
		}
	}
	return runners
}

func objectOf(fn *model.Func) *types.Func { return fn.Pkg.Info.Defs[fn.Decl.Name].(*types.Func) }
