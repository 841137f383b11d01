package shape

import (
	"fmt"
	"reflect"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Cores are the types that make a struct a suite.
type Cores struct {
	suite reflect.Type // every Suite[T, G] is convertible to it
	basic reflect.Type
}

// CoresOf returns the cores, given a struct H that has the fields of every
// Suite[T, G], and the type B that is Basic.
func CoresOf[H, B any]() Cores { return Cores{typeOf[H](), typeOf[B]()} }

// A Layout says where a suite type embeds its cores and testify's assertions.
type Layout struct {
	cores Cores
	parts []part // each before those that it embeds
}

// A Part numbers one of the structs that make up a suite. Zero is the whole.
type Part int

type part struct {
	role    role
	typ     reflect.Type // a struct
	pointer bool         // it is embedded by pointer
	index   []int        // for FieldByIndex
	owner   Part         // for a Suite[T, G], the T; for a Basic, itself
}

type role int

const (
	base role = iota
	suite
	basic
	asserts
	requires
)

func (c Cores) roleOf(t reflect.Type) role {
	switch {
	case t == typeOf[assert.Assertions]():
		return asserts
	case t == typeOf[require.Assertions]():
		return requires
	case t == c.basic:
		return basic
	case t.ConvertibleTo(c.suite):
		return suite
	}
	return base
}

// LayoutOf examines the type of instance, which may be a nil pointer. The
// suite's shared data has the type that global points to.
func LayoutOf(instance, global any, cores Cores) (*Layout, error) {
	whole := reflect.TypeOf(instance).Elem()
	l := &Layout{cores: cores, parts: []part{{typ: whole}}}
	if !l.walk([]reflect.Type{whole}, nil) {
		return nil, fmt.Errorf("%s embeds neither Suite nor Basic: declare a struct that does", whole)
	}
	for i := range l.parts {
		if l.parts[i].role != suite {
			continue
		}
		if err := l.resolve(i, reflect.TypeOf(global).Elem()); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// Name returns the name of the suite's type.
func (l *Layout) Name() string { return l.parts[0].typ.Name() }

// HasSuite reports whether the type embeds a Suite[T, G], and not just Basic.
func (l *Layout) HasSuite() bool {
	for _, p := range l.parts {
		if p.role == suite {
			return true
		}
	}
	return false
}

// walk adds the parts embedded in the last type of path, which is at index,
// and reports whether there is a core among them.
func (l *Layout) walk(path []reflect.Type, index []int) (found bool) {
	for _, field := range embedded(path[len(path)-1]) {
		p := part{index: extend(index, field.Index[0])}
		p.typ, p.pointer = deref(field.Type)
		if p.typ.Kind() != reflect.Struct || contains(path, p.typ) {
			continue
		}
		before := len(l.parts)
		p.role, p.owner = l.cores.roleOf(p.typ), Part(before)
		l.parts = append(l.parts, p)
		switch {
		case p.role == suite, p.role == basic, p.role == base && l.walk(extend(path, p.typ), p.index):
			found = true
		case p.role == base && p.pointer:
			l.parts = l.parts[:before] // a pointer like any other: instances share it
		}
	}
	return found
}

// resolve checks the type arguments of the Suite at parts[i], and finds its T
// among the structs that embed it.
func (l *Layout) resolve(i int, global reflect.Type) error {
	p, whole := &l.parts[i], l.parts[0].typ
	t, g := result(p.typ, "Parent"), result(p.typ, "G")
	if g != global {
		return fmt.Errorf("%s embeds one Suite whose G is %s and another whose G is %s: give both the same", whole, global, g)
	}
	for j, outer := range l.parts[:i] {
		if outer.typ == t && startsWith(p.index, outer.index) {
			p.owner = Part(j)
			return nil
		}
	}
	return fmt.Errorf("%[1]s embeds Suite[%[2]s, %[3]s]: write Suite[%[1]s, %[3]s]", whole, t, g)
}

// result returns the type that a method of *t returns a pointer to.
func result(t reflect.Type, method string) reflect.Type {
	m, _ := reflect.PointerTo(t).MethodByName(method)
	return m.Type.Out(0).Elem()
}

// embedded returns the embedded fields of t, if it is a struct.
func embedded(t reflect.Type) []reflect.StructField {
	var fields []reflect.StructField
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if f := t.Field(i); f.Anonymous {
			fields = append(fields, f)
		}
	}
	return fields
}

func deref(t reflect.Type) (elem reflect.Type, pointer bool) {
	if t.Kind() == reflect.Pointer {
		return t.Elem(), true
	}
	return t, false
}

func contains(types []reflect.Type, t reflect.Type) bool {
	for _, other := range types {
		if other == t {
			return true
		}
	}
	return false
}

func startsWith(index, prefix []int) bool {
	return len(prefix) <= len(index) && (len(prefix) == 0 || reflect.DeepEqual(index[:len(prefix)], prefix))
}

// extend appends to a copy of s.
func extend[E any](s []E, e E) []E { return append(s[:len(s):len(s)], e) }
