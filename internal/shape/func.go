package shape

import (
	"reflect"
	"unsafe"

	untraced "github.com/parasuite/parasuite/internal/untraced/assert"
)

// A Func is a function whose only parameter points to a part of an instance.
// Unlike reflect's Call it adds no frames to the user's stack, and unlike a
// generic function it is not compiled again in the user's package.
type Func = untraced.Method

// funcOf returns fn as a Func, or nil if it does not take just one pointer.
func funcOf(fn reflect.Value) (f Func) {
	if pointee(fn.Type()) != nil {
		reflect.NewAt(fn.Type(), unsafe.Pointer(&f)).Elem().Set(fn)
	}
	return f
}

// listerOf returns fn as a Func if it takes one pointer and returns an R, and otherwise
// nil. Only Result may call it.
func listerOf[R any](fn reflect.Value) (f Func) {
	if t := fn.Type(); t.NumIn() == 1 && t.NumOut() == 1 && t.Out(0) == typeOf[R]() {
		reflect.NewAt(t, unsafe.Pointer(&f)).Elem().Set(fn)
	}
	return f
}

// Result calls a method that MethodsOf has found to return an R.
func Result[R any](method Func, instance any) R {
	return (*(*func(unsafe.Pointer) R)(unsafe.Pointer(&method)))(reflect.ValueOf(instance).UnsafePointer())
}

// PartFor returns the outermost part of instance that a function takes a pointer to.
func (l *Layout) PartFor(instance any, takes func(pointer any) bool) (Part, bool) {
	for i, p := range l.parts {
		if (p.role == base || p.role == basic) && takes(l.Part(instance, Part(i))) {
			return Part(i), true
		}
	}
	return 0, false
}

// FirstParameter names the type of the first parameter of the function fn.
func FirstParameter(fn any) string { return reflect.TypeOf(fn).In(0).String() }

// pointee returns X if t is a func(*X), and otherwise nil.
func pointee(t reflect.Type) reflect.Type {
	if t == nil || t.Kind() != reflect.Func || t.NumIn() != 1 || t.NumOut() != 0 || t.In(0).Kind() != reflect.Pointer {
		return nil
	}
	return t.In(0).Elem()
}

// Callback returns fn as a Func, and the part that it takes a pointer to. Among
// parts of one type, it prefers the one that embeds the part from.
func (l *Layout) Callback(fn any, from Part) (f Func, found Part, ok bool) {
	wanted := pointee(reflect.TypeOf(fn))
	for i := range l.parts {
		p := &l.parts[i]
		if p.typ == wanted && (p.role == base || p.role == basic) && (!ok || startsWith(l.parts[from].index, p.index)) {
			found, ok = Part(i), true
		}
	}
	if !ok {
		return nil, 0, false
	}
	return funcOf(reflect.ValueOf(fn)), found, true
}

// Entry returns the address of the code of fn, which is a function or a row.
func Entry(fn any) uintptr {
	if row, ok := fn.(interface{ Code() any }); ok {
		fn = row.Code()
	}
	return reflect.ValueOf(fn).Pointer()
}
