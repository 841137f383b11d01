package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// reaches reports whether match accepts a name in the code at root, or in the
// functions of the package that it leads to. It passes over the callbacks of
// subtests, which act for another test.
func (p *pass) reaches(root ast.Node, match func(types.Object) bool) (found bool) {
	seen := map[*model.Func]bool{}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok && p.startsSubtest(call) {
			ast.Inspect(call.Fun, visit)
			return false
		}
		if id, ok := node.(*ast.Ident); ok && p.TypesInfo.Uses[id] != nil {
			found = found || match(p.TypesInfo.Uses[id])
			fn, _ := p.TypesInfo.Uses[id].(*types.Func)
			if src := p.source(fn); src != nil && !seen[src] {
				seen[src] = true
				ast.Inspect(src.Decl, visit)
			}
		}
		return !found
	}
	ast.Inspect(root, visit)
	return found
}

// reachesAfter is like reaches, for the code that follows c in its function.
func (p *pass) reachesAfter(c inspector.Cursor, match func(types.Object) bool) bool {
	for fn := function(c); c != fn; c = c.Parent() {
		for next, ok := c.NextSibling(); ok; next, ok = next.NextSibling() {
			if p.reaches(next.Node(), match) {
				return true
			}
		}
	}
	return false
}

func (p *pass) startsSubtest(call *ast.CallExpr) bool {
	return model.StartsSubtest(model.Callee(p.TypesInfo, call)) || p.calls(call, "(*testing.T).Run")
}

// isLibraryFunc reports whether obj is a function or method of the library or
// of package testing, with one of the names.
func isLibraryFunc(obj types.Object, names ...string) bool {
	_, isFunc := obj.(*types.Func)
	return isFunc && slices.Contains(names, obj.Name()) && model.IsLibrary(obj)
}
