// Package facts answers questions about code: what a call reaches, where a value
// flows, and what touches the process. It decides nothing: the
// checks and package plan each read its answers by their own policy.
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
	prog   *model.Program
	loaded map[string]bool // the paths of its packages

	searches    map[*Goal]*search
	assignments map[*model.Package]*assignmentIndex
	makers      map[ast.Expr]bool            // the answers of makesNew
	keepers     map[*model.Func]bool         // the answers of keepsContext
	packageVars map[*model.Func][]*types.Var // the answers of PackageVars
	recovering  map[arity]bool               // the answer of recoveringValues
}

// New returns the facts of prog.
func New(prog *model.Program) *Facts {
	x := &Facts{
		prog: prog, loaded: map[string]bool{},
		searches: map[*Goal]*search{}, assignments: map[*model.Package]*assignmentIndex{}, keepers: map[*model.Func]bool{},
		makers: map[ast.Expr]bool{}, packageVars: map[*model.Func][]*types.Var{},
	}
	for _, pkg := range prog.Packages {
		x.loaded[pkg.Types.Path()] = true
	}
	return x
}

// isLoaded reports whether the program holds the source of obj's package.
func (x *Facts) isLoaded(obj types.Object) bool { return x.loaded[model.PathOf(obj)] }

func isGlobal(v *types.Var) bool { return v.Kind() == types.PackageVar }

// RecvOf returns the type of fn's receiver, which is invalid if it has none.
func RecvOf(fn *types.Func) types.Type {
	if recv := fn.Signature().Recv(); recv != nil {
		return recv.Type()
	}
	return types.Typ[types.Invalid]
}

// Assigns reports whether e assigns to the variable that it is on, to a part of
// it, or to something that it refers to.
func Assigns(e *model.Event) bool {
	return e.Op == model.Write || e.Op == model.Update || e.Op == model.Mutate
}

// IsFunc reports whether fn, which may be nil, has one of the names in the package at path.
func IsFunc(fn *types.Func, path string, names ...string) bool {
	return fn != nil && model.PathOf(fn) == path && slices.Contains(names, fn.Name())
}

// IsError reports whether t is the type error.
func IsError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }
