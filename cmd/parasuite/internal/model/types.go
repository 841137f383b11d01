package model

import (
	"go/types"
	"slices"
)

// A Library is the import path of a package that provides suites.
type Library string

// The libraries whose suites the model finds.
const (
	Testify   Library = "github.com/stretchr/testify/suite"
	Parasuite Library = "github.com/parasuite/parasuite/suite"
)

// The import paths of testify's assertions.
const (
	AssertPath  = "github.com/stretchr/testify/assert"
	RequirePath = "github.com/stretchr/testify/require"
)

// LibraryOf returns the library that declares obj, or "" if neither does.
func LibraryOf(obj types.Object) Library {
	if lib := Library(PathOf(obj)); lib == Testify || lib == Parasuite {
		return lib
	}
	return ""
}

// IsLibrary reports whether obj is declared by the library or package testing.
func IsLibrary(obj types.Object) bool {
	return LibraryOf(obj) == Parasuite || PathOf(obj) == "testing"
}

// PathOf returns the import path of the package that declares obj, if any.
// The Callee or Var of an [Event] may be passed even if it is nil.
func PathOf(obj types.Object) string {
	if obj == nil || obj == (*types.Func)(nil) || obj == (*types.Var)(nil) || obj.Pkg() == nil {
		return ""
	}
	return obj.Pkg().Path()
}

// Named returns the defined type that t is or points to, or nil.
func Named(t types.Type) *types.Named {
	named, _ := types.Unalias(deref(t)).(*types.Named)
	return named
}

// IsNamed reports whether t is, or points to, one of the named types of the
// package with the given import path.
func IsNamed(t types.Type, path string, names ...string) bool {
	named := Named(t)
	return named != nil && PathOf(named.Obj()) == path && slices.Contains(names, named.Obj().Name())
}

// CoreLibrary returns the library whose own Suite or Basic type t is or points
// to, or "" for any other type.
func CoreLibrary(t types.Type) Library {
	if named := Named(t); named != nil && (named.Obj().Name() == "Suite" || IsBasic(t)) {
		return LibraryOf(named.Obj())
	}
	return ""
}

// IsBasic reports whether t is, or points to, the library's Basic.
func IsBasic(t types.Type) bool { return IsNamed(t, string(Parasuite), "Basic") }

// IsReference reports whether copies of a value of type t refer to the same
// memory. It does not look inside structs.
func IsReference(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Map, *types.Slice, *types.Chan, *types.Interface, *types.Signature:
		return true
	}
	return false
}

// IsAssertion reports whether fn, which may be nil, belongs to assert or require.
func IsAssertion(fn *types.Func) bool { return PathOf(fn) == AssertPath || PathOf(fn) == RequirePath }

// isAssertions reports whether field embeds assertions that the library binds to
// the test: its own, or a pointer to some that a suite embeds.
func isAssertions(field *types.Var) bool {
	t := field.Type()
	return field.Embedded() && (is[*types.Pointer](t) || LibraryOf(field) != "") &&
		(IsNamed(t, AssertPath, "Assertions") || IsNamed(t, RequirePath, "Assertions"))
}

func isPackageVar(v *types.Var) bool {
	return v.Pkg() != nil && v.Parent() == v.Pkg().Scope()
}

// is reports whether the underlying type of t is a T.
func is[T types.Type](t types.Type) bool {
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(T)
	return ok
}

func deref(t types.Type) types.Type {
	if ptr, ok := types.Unalias(t).(*types.Pointer); ok {
		return ptr.Elem()
	}
	return t
}

// Fields returns the fields of the struct that t is or points to, if it does.
func Fields(t types.Type) []*types.Var {
	if st, ok := deref(t.Underlying()).Underlying().(*types.Struct); ok {
		return slices.Collect(st.Fields())
	}
	return nil
}

// FieldPath returns the fields that a selection passes through: the embedded
// ones that it leaves out, then the selected one unless that is a method.
func FieldPath(sel *types.Selection) []*types.Var {
	index := sel.Index()
	if sel.Kind() != types.FieldVal {
		index = index[:len(index)-1]
	}
	return fieldPath(sel.Recv(), index)
}

func fieldPath(t types.Type, index []int) []*types.Var {
	path := make([]*types.Var, len(index))
	for i, n := range index {
		path[i] = deref(t.Underlying()).Underlying().(*types.Struct).Field(n)
		t = path[i].Type()
	}
	return path
}
