package facts

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A typeKey is what the graph of holders needs to know of a type. Types cannot
// be compared themselves, since each form of a package has its own.
type typeKey struct {
	full      string // the type as it is written
	name      string // the same for a type and a pointer to it; "" if any value may have the type
	container string // the same for containers that may share their elements
	refers    bool   // a value may refer to memory that can change
}

func (x *Facts) keyOf(t types.Type) *typeKey {
	if x.keys[t] == nil {
		key := &typeKey{}
		x.keys[t] = key
		key.container, key.refers = spell(t), x.mayRefer(t)
		key.full, key.name = t.String(), nameOf(t)
	}
	return x.keys[t]
}

// refers reports whether a value of type t, which may be nil, may refer to
// memory that can change.
func (x *Facts) refers(t types.Type) bool { return t != nil && x.keyOf(t).refers }

func (x *Facts) mayRefer(t types.Type) bool {
	if isInert(t) {
		return false
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(u.Fields()), func(f *types.Var) bool { return x.refers(f.Type()) })
	case *types.Tuple:
		return slices.ContainsFunc(slices.Collect(u.Variables()), func(v *types.Var) bool { return x.refers(v.Type()) })
	case *types.Array:
		return x.refers(u.Elem())
	}
	return model.IsReference(t)
}

// isInert reports whether any number of tests may share a value of type t.
func isInert(t types.Type) bool {
	return IsError(t) || model.IsNamed(t, "context", "Context") || model.IsNamed(t, "reflect", "Type") ||
		model.IsNamed(t, "testing", "T", "B", "TB") || model.IsNamed(t, "time", "Location") || model.IsNamed(t, "regexp", "Regexp") ||
		model.IsNamed(t, "sync", "Pool", "Once", "Mutex", "RWMutex") || model.IsNamed(t, "time", "Time") && !model.IsReference(t)
}

func nameOf(t types.Type) string {
	if isDatabase(t) {
		return "database" // One handle leads to another.
	}
	switch u := t.Underlying().(type) {
	case *types.Interface:
		return ""
	case *types.Pointer:
		return nameOf(u.Elem())
	case *types.Struct, *types.Basic:
		if named := model.Named(t); named != nil {
			return model.PathOf(named.Obj()) + "." + named.Obj().Name()
		}
	}
	if isGeneric(t.Underlying()) {
		return ""
	}
	return spell(t)
}

// spell spells the underlying type of t, without what a conversion or a slice
// expression could change.
func spell(t types.Type) string {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return "[]" + spellPart(u.Elem())
	case *types.Slice:
		return "[]" + spellPart(u.Elem())
	case *types.Chan:
		return "chan " + spellPart(u.Elem())
	case *types.Map:
		return "map[" + spellPart(u.Key()) + "]" + spellPart(u.Elem())
	case *types.Signature:
		return fmt.Sprintf("func(%s)(%s)", spellAll(u.Params()), spellAll(u.Results()))
	case *types.Pointer:
		if _, ok := u.Elem().Underlying().(*types.Array); ok {
			return spell(u.Elem())
		}
		return "*" + spellPart(u.Elem())
	case *types.Interface:
		return "interface"
	}
	return t.String()
}

func spellPart(t types.Type) string {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return model.PathOf(named.Obj()) + "." + named.Obj().Name()
	}
	return spell(t)
}

func spellAll(list *types.Tuple) string {
	var parts []string
	for v := range list.Variables() {
		parts = append(parts, spellPart(v.Type()))
	}
	return strings.Join(parts, ",")
}

// isGeneric reports whether t is a type parameter, or is built from one without a name.
func isGeneric(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return true
	case *types.Map:
		return isGeneric(t.Key()) || isGeneric(t.Elem())
	case interface{ Elem() types.Type }:
		return isGeneric(t.Elem())
	case *types.Signature:
		return isGeneric(t.Params()) || isGeneric(t.Results())
	case *types.Tuple:
		return slices.ContainsFunc(slices.Collect(t.Variables()), func(v *types.Var) bool { return isGeneric(v.Type()) })
	}
	return false
}

// methodOf returns the method of t, or of a pointer to it, that has the name of
// like, and the embedded fields that it is promoted through.
func methodOf(t types.Type, like *types.Func) (*types.Func, []*types.Var) {
	obj, index, _ := types.LookupFieldOrMethod(t, true, like.Pkg(), like.Name())
	method, ok := obj.(*types.Func)
	if !ok || method.Signature().Params().Len() != like.Signature().Params().Len() {
		return nil, nil
	}
	var path []*types.Var
	for _, i := range index[:len(index)-1] {
		path = append(path, model.Fields(t)[i])
		t = path[len(path)-1].Type()
	}
	return method, path
}

// implements reports whether t or a pointer to it has methods named like all of iface's.
func (x *Facts) implements(t types.Type, iface *types.Interface) bool {
	names := x.methodNames(t).has
	for m := range iface.Methods() {
		if !names[m.Name()] {
			return false
		}
	}
	return true
}

// A nameSet is the names of a type's methods.
type nameSet struct {
	sorted []string
	has    map[string]bool
}

func (x *Facts) methodNames(t types.Type) *nameSet {
	if x.methods[t] == nil {
		set := &nameSet{has: map[string]bool{}}
		recv := t
		if !types.IsInterface(t) {
			recv = types.NewPointer(t)
		}
		for m := range types.NewMethodSet(recv).Methods() {
			set.sorted, set.has[m.Obj().Name()] = append(set.sorted, m.Obj().Name()), true
		}
		x.methods[t] = set
	}
	return x.methods[t]
}

// underlying returns the underlying type of t, if t is not nil and that is a T.
func underlying[T types.Type](t types.Type) (u T, ok bool) {
	if t != nil {
		u, ok = t.Underlying().(T)
	}
	return u, ok
}

func hasKind[T types.Type](t types.Type) bool {
	_, ok := underlying[T](t)
	return ok
}
