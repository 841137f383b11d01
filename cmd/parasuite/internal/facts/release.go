package facts

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// Releases reports whether the call may give up a lock, a semaphore or the like,
// which other goroutines may be waiting for.
func (d Deferral) Releases() bool {
	call := d.Stmt.Call
	if src := d.x.prog.Func(model.Callee(d.pkg.Info, call)); src != nil && releases(src.Decl) {
		return true
	}
	return releases(call) || slices.ContainsFunc(d.makers(), d.takesLock)
}

func releases(code ast.Node) bool {
	unlocks := model.HasName(code, "Unlock", "RUnlock") && !model.HasName(code, "Lock", "RLock")
	return unlocks || isOneChannelOp(model.First[*ast.BlockStmt](code)) ||
		model.Has(code, func(id *ast.Ident) bool { return MayRelease(id.Name) })
}

func isOneChannelOp(body *ast.BlockStmt) bool {
	return body != nil && len(body.List) == 1 && model.Has(body, IsChannelOp)
}

// makers returns the expressions that the deferred function comes from.
func (d Deferral) makers() []ast.Expr {
	list := []ast.Expr{d.Stmt.Call.Fun}
	if v := Variable(d.pkg.Info, d.Stmt.Call.Fun); v != nil {
		for _, a := range d.x.Assignments(d.pkg, v) {
			list = append(list, a.Value)
		}
	}
	return list
}

// takesLock reports whether maker is a call that may take a lock, for the
// function that it returns to release.
func (d Deferral) takesLock(maker ast.Expr) bool {
	call, ok := maker.(*ast.CallExpr)
	if !ok {
		return false
	}
	if src := d.x.prog.Func(model.Callee(d.pkg.Info, call)); src != nil && (model.HasName(src.Decl, "Lock", "RLock") || model.Has(src.Decl, IsChannelOp)) {
		return true
	}
	return model.Has(call.Fun, func(id *ast.Ident) bool { return id.Name == "Lock" || MayKeepLock(id.Name) })
}

// IsChannelOp reports whether node sends or receives on a channel that may be a
// semaphore. That leaves out the result of a call, such as Done or After.
func IsChannelOp(node ast.Node) bool {
	if e, ok := node.(*ast.UnaryExpr); ok && e.Op == token.ARROW {
		_, isCall := e.X.(*ast.CallExpr)
		return !isCall
	}
	_, isSend := node.(*ast.SendStmt)
	return isSend
}
