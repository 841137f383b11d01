package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// Reused returns those of uses, which are pointers to suites, that may have the
// same value as another of them, or the same value twice.
//
// A value is used once if it can be followed back to where it is made, and no
// variable on the way is read by two uses, or by a loop or a closure that it is
// declared outside of.
func (x *Facts) Reused(uses []model.Mention) []model.Mention {
	o := origins{x, map[*types.Var]*bool{}}
	reused := make([]bool, len(uses))
	for i, m := range uses {
		o.follow(m.Pkg, m.Expr, &reused[i])
	}
	var list []model.Mention
	for i, m := range uses {
		if reused[i] {
			list = append(list, m)
		}
	}
	return list
}

// origins follows values back to where they are made.
type origins struct {
	*Facts
	readBy map[*types.Var]*bool // the verdict of the first use that leads to each
}

// follow sets reused if a suite in e, which may be nil, is not new each time.
func (o origins) follow(pkg *model.Package, e ast.Expr, reused *bool) {
	if e == nil || !o.pointsToSuite(pkg.Info.TypeOf(e), map[types.Type]bool{}) {
		return
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		o.variable(pkg, e, reused)
	case *ast.SelectorExpr:
		o.field(pkg, e, reused)
	case *ast.CallExpr:
		o.call(pkg, e, reused)
	case *ast.CompositeLit:
		o.elements(pkg, e, reused)
	case *ast.UnaryExpr:
		o.address(pkg, e.X, reused)
	case *ast.IndexExpr:
		o.follow(pkg, e.X, reused)
	case *ast.SliceExpr:
		o.follow(pkg, e.X, reused)
	case *ast.StarExpr:
		o.follow(pkg, e.X, reused)
	default:
		*reused = true
	}
}

// address follows &e.
func (o origins) address(pkg *model.Package, e ast.Expr, reused *bool) {
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		o.elements(pkg, e, reused)
	case *ast.Ident:
		o.variable(pkg, e, reused)
	case *ast.SelectorExpr:
		o.address(pkg, e.X, reused)
	case *ast.IndexExpr:
		o.address(pkg, e.X, reused)
	default:
		*reused = true
	}
}

func (o origins) elements(pkg *model.Package, lit *ast.CompositeLit, reused *bool) {
	if o.prog.SuiteOf(pkg.Info.TypeOf(lit)) != nil {
		return
	}
	for _, elt := range lit.Elts {
		if kv, ok := elt.(*ast.KeyValueExpr); ok {
			elt = kv.Value
		}
		o.follow(pkg, elt, reused)
	}
}

func (o origins) field(pkg *model.Package, e *ast.SelectorExpr, reused *bool) {
	if pkg.Info.Selections[e] == nil {
		*reused = true // It is a variable of another package.
		return
	}
	o.address(pkg, e.X, reused)
	// What is stored in the field later could be anything.
	*reused = *reused || slices.ContainsFunc(o.Assignments(pkg, Variable(pkg.Info, e.Sel)), func(a Assignment) bool { return !a.Initial })
}

func (o origins) variable(pkg *model.Package, id *ast.Ident, reused *bool) {
	v := Variable(pkg.Info, id)
	if v == nil {
		return
	}
	if first := o.readBy[v]; first != nil {
		*first, *reused = true, true
		return
	}
	o.readBy[v] = reused
	assignments := o.Assignments(pkg, v)
	if v.Kind() != types.LocalVar && v.Kind() != types.ResultVar || len(assignments) == 0 || repeats(pkg.Info, assignments[0].Decl, id, v) {
		*reused = true
		return
	}
	for _, a := range assignments {
		for _, value := range withoutOld(pkg.Info, a.Value, v) {
			o.follow(pkg, value, reused)
		}
	}
}

// withoutOld returns value or, if that is append(v, x...), only what it adds to v.
func withoutOld(info *types.Info, value ast.Expr, v *types.Var) []ast.Expr {
	if call, ok := value.(*ast.CallExpr); ok && typeutil.Callee(info, call) == types.Universe.Lookup("append") && Variable(info, call.Args[0]) == v {
		return call.Args[1:]
	}
	return []ast.Expr{value}
}

// repeats reports whether use, in decl, may run twice for one declaration of v.
func repeats(info *types.Info, decl ast.Decl, use *ast.Ident, v *types.Var) (found bool) {
	ast.PreorderStack(decl, nil, func(node ast.Node, stack []ast.Node) bool {
		if !model.Contains(node, use) {
			return false
		}
		if len(stack) > 0 {
			found = found || isRepeatedPart(info, node, stack[len(stack)-1], v)
		}
		return true
	})
	return found
}

// isRepeatedPart reports whether parent may run node many times with one v.
func isRepeatedPart(info *types.Info, node, parent ast.Node, v *types.Var) bool {
	if node.Pos() < v.Pos() {
		return false
	}
	switch parent := parent.(type) {
	case *ast.ForStmt:
		return node != parent.Init
	case *ast.RangeStmt:
		return node == parent.Body && v.Pos() < parent.Pos()
	case *ast.CallExpr:
		if node == parent.Fun || startsSubtest(model.Callee(info, parent)) {
			return false
		}
	}
	_, isClosure := node.(*ast.FuncLit)
	return isClosure
}

func (o origins) call(pkg *model.Package, call *ast.CallExpr, reused *bool) {
	fn, fun := model.Callee(pkg.Info, call), pkg.Info.Types[call.Fun]
	if fun.IsType() || fun.IsBuiltin() || fn != nil && o.prog.Func(fn) == nil && fn.Signature().Recv() == nil {
		for _, arg := range call.Args {
			if !pkg.Info.Types[arg].IsType() {
				o.follow(pkg, arg, reused)
			}
		}
	} else if !o.makesNew(pkg, call.Fun) {
		*reused = true
	}
}

// pointsToSuite reports whether a copy of a t may lead to the same suite. An
// interface is left out: a suite that goes into one has escaped.
func (x *Facts) pointsToSuite(t types.Type, seen map[types.Type]bool) bool {
	if t == nil || seen[t] {
		return false
	}
	if seen[t] = true; x.prog.SuiteOf(t) != nil {
		return model.IsReference(t)
	}
	var parts []*types.Var
	switch u := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		return x.prog.SuiteOf(u.Elem()) != nil || x.pointsToSuite(u.Elem(), seen)
	case *types.Tuple:
		parts = slices.Collect(u.Variables())
	case *types.Struct:
		parts = model.Fields(u)
	}
	return slices.ContainsFunc(parts, func(v *types.Var) bool { return x.pointsToSuite(v.Type(), seen) })
}
