package facts

import (
	"go/ast"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/cfg"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A Deferral is a defer statement. Its methods say what would be different if
// it were a cleanup, and answer yes where that cannot be ruled out.
type Deferral struct {
	Stmt *ast.DeferStmt

	x   *Facts
	pkg *model.Package
	fn  ast.Node
}

// Deferrals returns the defer statements of fn, a function's declaration or
// literal, in source order. Those of the closures within it are left out.
func (x *Facts) Deferrals(pkg *model.Package, fn ast.Node) (list []Deferral) {
	for stmt := range ownNodes[*ast.DeferStmt](fn) {
		list = append(list, Deferral{stmt, x, pkg, fn})
	}
	return list
}

// ownNodes yields the nodes of type N in fn that are in no closure within it.
func ownNodes[N ast.Node](fn ast.Node) iter.Seq[N] {
	return func(yield func(N) bool) {
		more := true
		ast.Inspect(fn, func(node ast.Node) bool {
			if n, ok := node.(N); ok && more {
				more = yield(n)
			}
			_, isClosure := node.(*ast.FuncLit)
			return more && (!isClosure || node == fn)
		})
	}
}

// NeedsLiveTest reports whether the call starts a subtest or does something else
// that a test refuses during cleanup, or uses what was made with a T's context.
func (d Deferral) NeedsLiveTest() bool {
	return d.x.codeReaches(d.pkg, d.Stmt, needsLiveTest) || d.x.contextFlowIn(d.pkg, d.fn).Carries(d.pkg.Info, d.Stmt.Call)
}

var anyContext = &Goal{match: func(_ *Facts, obj types.Object) bool {
	_, isVar := obj.(*types.Var)
	return isVar && IsContext(obj.Type())
}}

// UsesContext reports whether the call uses a context, from wherever.
func (d Deferral) UsesContext() bool { return d.x.codeReaches(d.pkg, d.Stmt, anyContext) }

// Signals reports whether the call sends on a channel, or cancels a context that
// its function may wait for.
func (d Deferral) Signals() bool {
	cancels := model.Has(d.Stmt, func(id *ast.Ident) bool { return model.IsNamed(d.pkg.Info.TypeOf(id), "context", "CancelFunc") })
	return model.First[*ast.SendStmt](d.Stmt) != nil || cancels && model.HasName(d.fn, "Done")
}

// PrecedesCleanup reports whether its function may go on to register a cleanup.
// That one runs after a deferred call, but before an earlier cleanup.
func (d Deferral) PrecedesCleanup() bool {
	return slices.ContainsFunc(d.following(), func(node ast.Node) bool { return d.x.codeReaches(d.pkg, node, registersCleanup) })
}

// MayPrecede reports whether its function may go on to node.
func (d Deferral) MayPrecede(node ast.Node) bool {
	return slices.ContainsFunc(d.following(), func(next ast.Node) bool { return model.Contains(next, node) })
}

// following returns the statements and conditions that may run after d in its function.
func (d Deferral) following() []ast.Node {
	for _, block := range cfg.New(model.Body(d.fn), func(*ast.CallExpr) bool { return true }).Blocks {
		if i := slices.Index(block.Nodes, ast.Node(d.Stmt)); i >= 0 {
			return appendReachable(slices.Clone(block.Nodes[i+1:]), block, map[*cfg.Block]bool{})
		}
	}
	return nil
}

func appendReachable(nodes []ast.Node, from *cfg.Block, seen map[*cfg.Block]bool) []ast.Node {
	for _, next := range from.Succs {
		if !seen[next] {
			seen[next] = true
			nodes = appendReachable(append(nodes, next.Nodes...), next, seen)
		}
	}
	return nodes
}
