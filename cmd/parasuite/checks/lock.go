package checks

import (
	"go/ast"
	"regexp"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// locking matches the names of functions that may take a lock and keep it.
var locking = regexp.MustCompile(`^lock|[^R]Lock|^Lock.|^[Aa]cquire`)

// unguarded returns the steps of r at which no lock of any kind can be held.
// To the mutexes that the model tracks it adds everything that might be a
// lock, and takes that to be held until its test ends.
func unguarded(r *run) (steps []*step) {
	guarded, sends := map[*test]bool{}, map[*model.Scope]*ast.SendStmt{}
	for _, s := range r.steps {
		if s.Op == model.Enter && s.Scope.Func != nil {
			sends[s.Scope] = first[*ast.SendStmt](s.Scope.Func)
		} else if send := sends[s.Scope]; send != nil && send.Pos() <= s.Node.Pos() || mayKeepLock(s) {
			guarded[s.test] = true // A channel that is sent on may be a semaphore.
		}
		if !r.runsLocked(s) && s.test.nearest(func(t *test) bool { return guarded[t] }) == nil {
			steps = append(steps, s)
		}
	}
	return steps
}

func mayKeepLock(s *step) bool {
	if s.Op != model.Call || s.Callee == nil {
		return false
	}
	// One hook may lock for another to unlock.
	return locking.MatchString(s.Callee.Name()) || s.Callee.Name() == "Lock" && s.Scope.Body().Kind == model.Hook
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
