package shape

import (
	"reflect"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Copy returns a shallow copy of instance that has bases of its own.
func (l *Layout[H]) Copy(instance any) any {
	duplicate := clone(reflect.ValueOf(instance)).Interface()
	l.Detach(duplicate)
	return duplicate
}

// Detach replaces each base that instance embeds by pointer with a copy.
func (l *Layout[H]) Detach(instance any) {
	for i := range l.parts {
		if p := &l.parts[i]; p.role == base && p.pointer {
			field := reflect.NewAt(reflect.PointerTo(p.typ), p.address(instance)).Elem()
			field.Set(clone(field))
		}
	}
}

// Bind fills in the assertions that instance embeds, and each Suite with what
// handle returns for the part that is that Suite's T.
func (l *Layout[H]) Bind(instance any, handle func(owner Part) *H, a *assert.Assertions, r *require.Assertions) {
	for i := range l.parts {
		switch p := &l.parts[i]; p.role {
		case suite:
			store(p, instance, handle(p.owner))
		case asserts:
			store(p, instance, a)
		case requires:
			store(p, instance, r)
		}
	}
}

// Part returns a pointer to a part of instance.
func (l *Layout[H]) Part(instance any, n Part) any {
	if n == 0 {
		return instance
	}
	p := &l.parts[n]
	address := p.address(instance)
	if p.pointer {
		address = *(*unsafe.Pointer)(address)
	}
	return reflect.NewAt(p.typ, address).Interface()
}

// Find returns the part of instance that pointer points to or, if it points
// elsewhere, a part of the same type.
func (l *Layout[H]) Find(instance, pointer any) (found Part, ok bool) {
	for i := range l.parts {
		if reflect.PointerTo(l.parts[i].typ) == reflect.TypeOf(pointer) && (!ok || l.Part(instance, Part(i)) == pointer) {
			found, ok = Part(i), true
		}
	}
	return found, ok
}

// address returns the address of the field of instance that embeds p.
func (p *part) address(instance any) unsafe.Pointer {
	return unsafe.Pointer(reflect.ValueOf(instance).Elem().FieldByIndex(p.index).UnsafeAddr())
}

func store[V any](p *part, instance any, value *V) {
	if p.pointer {
		*(**V)(p.address(instance)) = value
	} else {
		*(*V)(p.address(instance)) = *value
	}
}

// clone returns a pointer to a copy of what pointer points to, or to a zero
// value if it is nil.
func clone(pointer reflect.Value) reflect.Value {
	duplicate := reflect.New(pointer.Type().Elem())
	if !pointer.IsNil() {
		duplicate.Elem().Set(pointer.Elem())
	}
	return duplicate
}
