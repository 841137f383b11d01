package shape

import (
	"fmt"
	"reflect"
	"sort"
	"strings"
)

// lost returns an error for each test or hook that suite lacks although
// several of its embedded types have it. Go promotes neither, in silence.
func lost(suite reflect.Type, hooks []reflect.Method, cores Cores) []error {
	f := finder{hooks: hooks, cores: cores, owners: map[string][]string{}}
	f.search(suite.Elem(), []reflect.Type{suite})
	var errs []error
	for name, owners := range f.owners {
		if len(owners) > 1 {
			errs = append(errs, fmt.Errorf("%[1]s would never run, because %[2]s gets it from both %[3]s: "+
				"declare %[1]s on %[2]s and call theirs from it", name, suite.Elem().Name(), strings.Join(owners, " and ")))
		}
	}
	sort.Slice(errs, func(i, j int) bool { return errs[i].Error() < errs[j].Error() })
	return errs
}

type finder struct {
	hooks  []reflect.Method
	cores  Cores
	owners map[string][]string // for each method, the outermost embedded types that have it
}

// search looks at the types embedded in t. The method sets of t and of the
// types that embed it are in outer.
func (f *finder) search(t reflect.Type, outer []reflect.Type) {
	for _, field := range embedded(t) {
		inner, _ := deref(field.Type)
		set := inner
		if inner.Kind() != reflect.Interface {
			set = reflect.PointerTo(inner)
		}
		if f.cores.roleOf(inner) != base || contains(outer, set) {
			continue
		}
		for _, m := range methods(set) {
			if f.matters(m.Name) && !anyHas(outer, m.Name) {
				f.owners[m.Name] = append(f.owners[m.Name], inner.String())
			}
		}
		f.search(inner, extend(outer, set))
	}
}

func (f *finder) matters(name string) bool {
	for _, hook := range f.hooks {
		if hook.Name == name {
			return true
		}
	}
	return isTest(name)
}

func anyHas(types []reflect.Type, method string) bool {
	for _, t := range types {
		if _, ok := t.MethodByName(method); ok {
			return true
		}
	}
	return false
}
