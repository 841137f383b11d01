package plan

import (
	"go/ast"
	"go/types"
	"slices"
)

// An EntryFunc is a test function that runs suites, and is to call t.Parallel().
type EntryFunc struct {
	Decl *ast.FuncDecl
	T    *types.Var

	suites []*Suite // all that it runs
}

// EntryFuncs returns the entry functions of s that the plan makes parallel. One
// that also runs a suite which is left stays as it is.
func (s *Suite) EntryFuncs() []*EntryFunc {
	return slices.DeleteFunc(slices.Clone(s.entryFuncs), func(fn *EntryFunc) bool {
		return slices.ContainsFunc(fn.suites, func(s *Suite) bool { return s.family.Left != nil })
	})
}

// StepBack makes the plan for s one notch less parallel, for the given reason.
// First its entry functions are not parallel, which holds for the other suites
// that they run too. Then its tests are as they would be without -parallel.
// StepBack reports false, and changes nothing, if there is no notch left.
func (s *Suite) StepBack(why *Reason) bool {
	switch {
	case len(s.EntryFuncs()) > 0:
		for _, fn := range s.EntryFuncs() {
			fn.withdraw(why)
		}
		s.record(keepAlone, why)
	case s.undo != nil:
		s.undo()
		s.record(keepSequential, why)
		if s.undo = nil; !s.Parallel {
			s.Sequential = why
		}
	default:
		return false
	}
	return true
}

// CanStepBack reports whether the plan makes s any more parallel than it is now.
func (s *Suite) CanStepBack() bool { return len(s.EntryFuncs()) > 0 || s.undo != nil }

func (fn *EntryFunc) withdraw(why *Reason) {
	for _, s := range fn.suites {
		s.entryFuncs = slices.DeleteFunc(slices.Clone(s.entryFuncs), func(other *EntryFunc) bool { return other == fn })
		s.Alone = why
	}
}
