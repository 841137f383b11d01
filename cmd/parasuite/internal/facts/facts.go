// Package facts answers questions about code: what a call reaches, where a value
// flows, what is changed, and what touches the process. It decides nothing: the
// checks and the planner each read its answers by their own policy.
package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// Facts works out its answers when they are first asked for, and keeps them. It
// is not safe for concurrent use.
type Facts struct {
	prog *model.Program
	changeCache

	searches    map[*Goal]*search
	assignments map[*model.Package]*assignmentIndex
	makers      map[ast.Expr]bool    // the answers of makesNew
	keepers     map[*model.Func]bool // the answers of keepsContext
	recovering  map[arity]bool       // the answer of recoveringValues
}

// New returns the facts of prog.
func New(prog *model.Program) *Facts {
	return &Facts{
		prog: prog, changeCache: newChangeCache(),
		searches: map[*Goal]*search{}, assignments: map[*model.Package]*assignmentIndex{}, keepers: map[*model.Func]bool{},
		makers: map[ast.Expr]bool{},
	}
}

// IsFunc reports whether fn, which may be nil, has one of the names in the package at path.
func IsFunc(fn *types.Func, path string, names ...string) bool {
	return fn != nil && model.PathOf(fn) == path && slices.Contains(names, fn.Name())
}

// IsError reports whether t is the type error.
func IsError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }
