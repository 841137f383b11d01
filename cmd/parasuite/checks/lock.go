package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// findUnguarded returns the events of r at which no lock of any kind can be held.
// To the mutexes that the model tracks it adds everything that might be a
// lock, and takes that to be held until its test ends.
func (x *source) findUnguarded(r *model.Run) (events []*model.Event) {
	guarded, locked, channelOps := map[*model.T]bool{}, map[*model.Scope]bool{}, map[ast.Node]ast.Node{}
	for _, t := range r.Tests {
		guarded[t] = slices.ContainsFunc(x.outlinedCalls(r, t), func(fn *types.Func) bool { return x.outlineOf(fn).Locks })
	}
	for _, e := range r.Events {
		fn := e.Scope.Func
		if e.Op == model.Enter && (locked[e.Scope.Parent] || mayStartLocked(e.Scope)) {
			locked[e.Scope] = true
		}
		if _, known := channelOps[fn]; !known && fn != nil {
			channelOps[fn] = firstChannelOp(fn)
		}
		if op := channelOps[fn]; op != nil && e.Op != model.Enter && op.Pos() <= e.Node.Pos() || mayKeepLock(e) {
			guarded[e.Test] = true
		}
		if !e.Locked && !locked[e.Scope] && e.Test.Nearest(func(t *model.T) bool { return guarded[t] }) == nil {
			events = append(events, e)
		}
	}
	return events
}

// firstChannelOp returns the first send or receive in fn whose channel may be a
// semaphore, or nil.
func firstChannelOp(fn ast.Node) ast.Node {
	for node := range ast.Preorder(fn) {
		if facts.IsChannelOp(node) {
			return node
		}
	}
	return nil
}

func mayKeepLock(e *model.Event) bool {
	if e.Op != model.Call {
		return false
	}
	if call, ok := e.Node.(*ast.CallExpr); ok && isPlainFunc(e.Scope.Pkg.Info.TypeOf(call)) {
		return true // The result may be what unlocks.
	}
	// One hook may lock for another to unlock.
	return e.Callee != nil &&
		(facts.MayKeepLock(e.Callee.Name()) || e.Callee.Name() == "Lock" && e.Scope.Body().Kind == model.Hook)
}

// mayStartLocked reports whether scope is a function that was registered under a
// mutex, or one that unknown code may call under one.
func mayStartLocked(scope *model.Scope) bool {
	return scope.Kind == model.Stored || scope.Cause != nil && scope.Cause.Locked
}
