package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// through follows the values through the functions of scopes, and returns f. A
// second call, after more has been added, must be given the same scopes.
func (f *Flow) through(scopes ...*model.Scope) *Flow {
	if f.size() == 0 {
		return f
	}
	for _, scope := range scopes {
		f.include(scope)
	}
	for f.settled < f.size() {
		f.settled = f.size()
		for i := 0; i < len(f.scopes); i++ { // The list may grow.
			f.function(f.scopes[i])
		}
		slices.Reverse(f.scopes) // Arguments travel down a chain of helpers, and results up.
	}
	return f
}

func (f *Flow) size() int { return len(f.nodes) + len(f.vars) + len(f.altered) + len(f.results) }

func (f *Flow) include(scope *model.Scope) {
	if call := [2]ast.Node{scope.Func, scope.Site}; !f.calls[call] {
		f.calls[call], f.scopes = true, append(f.scopes, scope)
	}
}

func (f *Flow) function(scope *model.Scope) {
	info := scope.Pkg.Info
	if call, ok := scope.Site.(*ast.CallExpr); ok && scope.Kind == model.Helper {
		f.bind(scope, call)
	}
	for node := range ast.Preorder(scope.Func) {
		switch node := node.(type) {
		case *ast.CallExpr:
			f.call(scope, node)
		case *ast.ReturnStmt:
			f.returns(scope, node)
		case *ast.SendStmt:
			if f.Carries(info, node.Value) {
				f.alter(info, node.Chan)
			}
		default:
			for _, p := range assignedBy(node) {
				f.assign(info, p.target, p.value)
			}
		}
	}
}

// bind joins the operands of call with the receiver and parameters of scope.
func (f *Flow) bind(scope *model.Scope, call *ast.CallExpr) {
	info, args, params := scope.Parent.Pkg.Info, call.Args, model.Params(scope.Pkg.Info, scope.Func)
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && info.Selections[sel] != nil && info.Selections[sel].Kind() == types.MethodVal {
		args = slices.Insert(slices.Clone(args), 0, sel.X)
	}
	for i := 0; i < max(len(args), len(params)) && min(len(args), len(params)) > 0; i++ {
		arg, param := args[min(i, len(args)-1)], f.prog.Var(params[min(i, len(params)-1)])
		if f.Carries(info, arg) {
			f.add(param, false)
		}
		if f.altered[param] {
			f.alterSource(info, arg)
		}
	}
}

func (f *Flow) call(scope *model.Scope, call *ast.CallExpr) {
	info, recv := scope.Pkg.Info, model.Receiver(call)
	fn := model.Callee(info, call)
	if fn == nil || model.IsAssertion(fn) {
		return
	}
	given := slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return f.passes(info, arg) })
	if given && recv != nil && f.keeps(fn) {
		f.alter(info, recv)
	}
	if src := f.prog.Func(fn); src != nil && f.deep && (given || f.nodes[recv]) {
		f.include(&model.Scope{Kind: model.Helper, Site: call, Func: src.Decl, Pkg: src.Pkg, Parent: scope})
	}
}

func (f *Flow) returns(scope *model.Scope, stmt *ast.ReturnStmt) {
	for _, result := range stmt.Results {
		if scope.Kind == model.Helper && f.Carries(scope.Pkg.Info, result) {
			f.nodes[scope.Site] = true
		}
		if scope.Kind == model.Helper && f.results[scope.Site] {
			f.alterSource(scope.Pkg.Info, result)
		}
	}
}

func (f *Flow) assign(info *types.Info, target, value ast.Expr) {
	if value == nil {
		return
	}
	if f.Carries(info, value) || f.wide && f.results[value] && isTuple(info.TypeOf(value)) {
		f.store(info, target)
	}
	if v := f.variable(info, lastName(target)); f.altered[v] && (f.wide || !v.IsField() || f.isOfSuite(info, target)) {
		f.alterSource(info, value)
	}
}

func (f *Flow) isOfSuite(info *types.Info, target ast.Expr) bool {
	sel, ok := target.(*ast.SelectorExpr)
	return ok && f.prog.SuiteOf(info.TypeOf(sel.X)) != nil
}

// store adds target, and alters whatever that is a part of.
func (f *Flow) store(info *types.Info, target ast.Expr) {
	f.mark(info, target)
	switch target := ast.Unparen(target).(type) {
	case *ast.SelectorExpr:
		f.alter(info, target.X)
	case *ast.IndexExpr:
		f.alter(info, target.X)
	case *ast.StarExpr:
		f.alter(info, target.X)
	}
}

// alterSource alters value, which something altered was assigned. That does not
// extend to the arguments of a call: to cancel a context leaves its parent alone.
func (f *Flow) alterSource(info *types.Info, value ast.Expr) {
	switch value := ast.Unparen(value).(type) {
	case *ast.CallExpr:
		f.results[value] = true
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.TypeAssertExpr:
		f.alter(info, value)
	case *ast.UnaryExpr:
		f.alterSource(info, value.X)
	}
	if f.wide {
		f.alterFuncsIn(info, ast.Unparen(value))
	}
}

// alterFuncsIn alters value if it is a function, or the functions that it lists.
func (f *Flow) alterFuncsIn(info *types.Info, value ast.Expr) {
	switch value := value.(type) {
	case *ast.FuncLit, *ast.SelectorExpr:
		f.results[value] = true
		f.alter(info, value)
	case *ast.CompositeLit:
		f.alterFuncs(info, value.Elts)
	case *ast.CallExpr:
		if typeutil.Callee(info, value) == types.Universe.Lookup("append") {
			f.alterSource(info, value.Args[0])
			f.alterFuncs(info, value.Args[1:])
		}
	}
}

// alterFuncs alters those of list that are functions, keyed or not.
func (f *Flow) alterFuncs(info *types.Info, list []ast.Expr) {
	for _, e := range list {
		if kv, ok := e.(*ast.KeyValueExpr); ok {
			e = kv.Value
		}
		if t := info.TypeOf(e); t != nil && isFunction(t) {
			f.alterSource(info, e)
		}
	}
}

func isTuple(t types.Type) bool {
	_, ok := t.(*types.Tuple)
	return ok
}
