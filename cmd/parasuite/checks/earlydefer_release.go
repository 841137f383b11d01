package checks

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// The names of functions that may recover, and of those that may let a waiting test go on.
var (
	recovering = regexp.MustCompile(`[Rr]ecover|.Panic$`)
	releasing  = regexp.MustCompile(`^(close|Done|Broadcast|[Rr]elease|unlock|[Uu]nlock.+)$`)
)

// belongsInDefer reports whether the defer statement at c recovers, or releases
// something that the parallel tests may be waiting for.
func (p *pass) belongsInDefer(c inspector.Cursor) bool {
	call := c.Node().(*ast.DeferStmt).Call
	if src := p.source(model.Callee(p.TypesInfo, call)); src != nil && recoversOrReleases(src.Decl) {
		return true
	}
	maker := p.initializer(call.Fun, function(c))
	return recoversOrReleases(call) || maker != nil && p.takesLock(maker)
}

func recoversOrReleases(code ast.Node) bool {
	unlocks := model.HasName(code, "Unlock", "RUnlock") && !model.HasName(code, "Lock", "RLock")
	return unlocks || isOneChannelOp(model.First[*ast.BlockStmt](code)) ||
		model.Has(code, func(id *ast.Ident) bool { return recovering.MatchString(id.Name) || releasing.MatchString(id.Name) })
}

func isOneChannelOp(body *ast.BlockStmt) bool {
	return body != nil && len(body.List) == 1 && model.Has(body, isChannelOp)
}

// takesLock reports whether call, which returns a function, may take a lock
// for that function to release.
func (p *pass) takesLock(call *ast.CallExpr) bool {
	if src := p.source(model.Callee(p.TypesInfo, call)); src != nil && (model.HasName(src.Decl, "Lock", "RLock") || model.Has(src.Decl, isChannelOp)) {
		return true
	}
	return model.Has(call.Fun, func(id *ast.Ident) bool { return id.Name == "Lock" || locking.MatchString(id.Name) })
}

// initializer returns the call that e is or, if e is a variable, the one that
// fn assigns to it. It may be nil.
func (p *pass) initializer(e ast.Expr, fn inspector.Cursor) *ast.CallExpr {
	if v := p.variable(e); v != nil {
		for stmt := range model.All[*ast.AssignStmt](fn.Node()) {
			if p.assigns(stmt, v) {
				e = stmt.Rhs[0]
			}
		}
	}
	call, _ := e.(*ast.CallExpr)
	return call
}

func (p *pass) assigns(stmt *ast.AssignStmt, v *types.Var) bool {
	return slices.ContainsFunc(stmt.Lhs, func(lhs ast.Expr) bool { return p.variable(lhs) == v })
}
