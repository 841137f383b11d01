package shape

import (
	"reflect"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// OrNew returns instance or, if that is a nil pointer, a new one.
func OrNew(instance any) any {
	if v := reflect.ValueOf(instance); v.IsNil() {
		return clone(v).Interface()
	}
	return instance
}

// Copy returns a shallow copy of instance that has bases of its own.
func (l *Layout) Copy(instance any) any {
	duplicate := clone(reflect.ValueOf(instance)).Interface()
	l.Detach(duplicate)
	return duplicate
}

// Detach replaces each base that instance embeds by pointer with a copy.
func (l *Layout) Detach(instance any) {
	for i := range l.parts {
		if p := &l.parts[i]; p.role == base && p.pointer {
			field := reflect.NewAt(reflect.PointerTo(p.typ), p.address(instance)).Elem()
			field.Set(clone(field))
		}
	}
}

// A Binder has what one instance embeds. H and B are those of [CoresOf].
type Binder[H, B any] interface {
	// Handle returns the content of a Suite whose T is the part owner.
	Handle(owner Part) *H
	// Basic returns the content of the Basic that is the part self.
	Basic(self Part) B
	Assert() *assert.Assertions
	Require() *require.Assertions
}

// Bind fills in the cores and the assertions that instance embeds.
func Bind[H, B any](l *Layout, instance any, b Binder[H, B]) {
	for i := range l.parts {
		switch p := &l.parts[i]; p.role {
		case suite:
			store(p, instance, b.Handle(p.owner))
		case basic:
			*place[B](p, instance) = b.Basic(p.owner)
		case asserts:
			store(p, instance, b.Assert())
		case requires:
			store(p, instance, b.Require())
		}
	}
}

// Part returns a pointer to a part of instance.
func (l *Layout) Part(instance any, n Part) any {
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
func (l *Layout) Find(instance, pointer any) (found Part, ok bool) {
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

// place returns where the V that p stands for goes: in instance or, if it is
// embedded by pointer, in new memory.
func place[V any](p *part, instance any) *V {
	if !p.pointer {
		return (*V)(p.address(instance))
	}
	v := new(V)
	store(p, instance, v)
	return v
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
