package shape

import (
	"fmt"
	"reflect"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A Layout says where a suite type embeds Suite and testify's assertions.
// H is any one instantiation of Suite.
type Layout[H any] struct {
	parts []part // each before those that it embeds
}

// A Part numbers one of the structs that make up a suite. Zero is the whole.
type Part int

type part struct {
	role    role
	typ     reflect.Type // a struct
	pointer bool         // it is embedded by pointer
	index   []int        // for FieldByIndex
	owner   Part         // for a Suite[T, G], the T
}

type role int

const (
	base role = iota
	suite
	asserts
	requires
)

func roleOf(t, handle reflect.Type) role {
	switch {
	case t == typeOf[assert.Assertions]():
		return asserts
	case t == typeOf[require.Assertions]():
		return requires
	case t.ConvertibleTo(handle):
		return suite
	}
	return base
}

// LayoutOf examines the suite type T, whose shared data is a G.
func LayoutOf[T, G, H any]() (*Layout[H], error) {
	l := &Layout[H]{parts: []part{{typ: typeOf[T]()}}}
	if !l.walk([]reflect.Type{typeOf[T]()}, nil) {
		return nil, fmt.Errorf("%s does not embed Suite: declare a struct that does", typeOf[T]())
	}
	for i := range l.parts {
		if l.parts[i].role != suite {
			continue
		}
		if err := l.resolve(i, typeOf[G]()); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// Name returns the name of the suite's type.
func (l *Layout[H]) Name() string { return l.parts[0].typ.Name() }

// walk adds the parts embedded in the last type of path, which is at index,
// and reports whether there is a Suite among them.
func (l *Layout[H]) walk(path []reflect.Type, index []int) (found bool) {
	for _, field := range embedded(path[len(path)-1]) {
		p := part{index: extend(index, field.Index[0])}
		p.typ, p.pointer = deref(field.Type)
		if p.typ.Kind() != reflect.Struct || contains(path, p.typ) {
			continue
		}
		p.role = roleOf(p.typ, typeOf[H]())
		before := len(l.parts)
		l.parts = append(l.parts, p)
		switch {
		case p.role == suite, p.role == base && l.walk(extend(path, p.typ), p.index):
			found = true
		case p.role == base && p.pointer:
			l.parts = l.parts[:before] // a pointer like any other: instances share it
		}
	}
	return found
}

// resolve checks the type arguments of the Suite at parts[i], and finds its T
// among the structs that embed it.
func (l *Layout[H]) resolve(i int, global reflect.Type) error {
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
