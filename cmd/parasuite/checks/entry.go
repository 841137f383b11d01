package checks

import (
	"go/ast"
	"iter"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// entryFuncs yields the function that makes the call e and, for as long as
// that is a callback of T.Run, the function around it.
func (p *pass) entryFuncs(e *model.Entry) iter.Seq[inspector.Cursor] {
	return func(yield func(inspector.Cursor) bool) {
		fn := function(p.cursor(e.Call))
		for yield(fn) && p.calls(fn.Parent().Node(), "(*testing.T).Run") {
			fn = function(fn)
		}
	}
}

// isParallelFunc reports whether fn calls T.Parallel whatever happens. A call that
// is its last statement does not count, since its sequential work is done by then.
func (p *pass) isParallelFunc(fn inspector.Cursor) bool {
	body := model.Body(fn.Node()).List
	return len(body) > 0 && p.callsParallel(body[:len(body)-1])
}

// callsParallel reports whether one of stmts is a call of T.Parallel.
func (p *pass) callsParallel(stmts []ast.Stmt) bool {
	return slices.ContainsFunc(stmts, func(stmt ast.Stmt) bool {
		call, ok := stmt.(*ast.ExprStmt)
		return ok && p.calls(call.X, "(*testing.T).Parallel")
	})
}

// parallelEntry returns the name of a function that runs s in a parallel test.
// It is "" if there is also one that does not, for which s may act differently.
func (p *pass) parallelEntry(s *model.Suite) (name string) {
	for _, e := range slices.Backward(s.Entries) {
		decl, ok := e.Stack[1].(*ast.FuncDecl)
		if !ok || !slices.ContainsFunc(slices.Collect(p.entryFuncs(e)), p.isParallelFunc) {
			return ""
		}
		name = decl.Name.Name
	}
	return name
}
