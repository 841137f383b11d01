package facts

import (
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// LastingState is the goal of all in which one test could leave something for
// another: a package variable, or a function that cannot be read and is not known
// to keep nothing. It does not ask whether anything is changed, except of errors and
// regular expressions.
var LastingState = &Goal{thorough: true, match: func(x *Facts, obj types.Object) bool {
	switch obj := obj.(type) {
	case *types.Var:
		return isGlobal(obj) && !IsError(obj.Type()) && !model.IsNamed(obj.Type(), "regexp", "Regexp")
	case *types.Func:
		// The search gets to the implementations of the program's own interfaces by their types.
		readable := x.prog.Func(obj) != nil || types.IsInterface(RecvOf(obj)) && x.isLoaded(obj)
		return !readable && !keepsNothing(obj)
	}
	return false
}}
