package checks

import (
	"go/ast"
	"go/token"
	"regexp"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// locking matches the names of functions that may take a lock and keep it.
var locking = regexp.MustCompile(`^lock|[^R]Lock|^Lock.|^[Aa]cquire|^CompareAndSwap`)

// unguarded returns the steps of r at which no lock of any kind can be held.
// To the mutexes that the model tracks it adds everything that might be a
// lock, and takes that to be held until its test ends.
func unguarded(r *run) (steps []*step) {
	guarded, channelOps := map[*test]bool{}, map[*model.Scope]ast.Node{}
	for _, s := range r.steps {
		if s.Op == model.Enter && s.Scope.Func != nil {
			channelOps[s.Scope] = firstChannelOp(s.Scope.Func)
		} else if op := channelOps[s.Scope]; op != nil && op.Pos() <= s.Node.Pos() || r.mayKeepLock(s) {
			guarded[s.test] = true
		}
		if !r.runsLocked(s) && s.test.nearest(func(t *test) bool { return guarded[t] }) == nil {
			steps = append(steps, s)
		}
	}
	return steps
}

// firstChannelOp returns the first send or receive in fn whose channel may be a
// semaphore, or nil.
func firstChannelOp(fn ast.Node) ast.Node {
	for node := range ast.Preorder(fn) {
		if isChannelOp(node) {
			return node
		}
	}
	return nil
}

// isChannelOp leaves out a receive from the result of a call, such as Done or After.
func isChannelOp(node ast.Node) bool {
	if e, ok := node.(*ast.UnaryExpr); ok && e.Op == token.ARROW {
		_, isCall := e.X.(*ast.CallExpr)
		return !isCall
	}
	_, isSend := node.(*ast.SendStmt)
	return isSend
}

func (r *run) mayKeepLock(s *step) bool {
	if s.Op != model.Call {
		return false
	}
	if call, ok := s.Node.(*ast.CallExpr); ok && isPlainFunc(r.info.TypeOf(call)) {
		return true // The result may be what unlocks.
	}
	// One hook may lock for another to unlock.
	return s.Callee != nil &&
		(locking.MatchString(s.Callee.Name()) || s.Callee.Name() == "Lock" && s.Scope.Body().Kind == model.Hook)
}

// runsLocked reports whether s holds a mutex, is in a function that was
// registered under one, or is in one that unknown code may call under one.
func (r *run) runsLocked(s *step) bool {
	for scope := range s.Scope.Outward() {
		if cause := r.entered[scope].cause; scope.Kind == model.Stored || cause != nil && cause.Locked {
			return true
		}
	}
	return s.Locked
}
