// Package untraced makes the last call into the user's code, so that the "Error Trace"
// of a failed assertion ends at the user's line. testify leaves out each call in a
// directory named assert, and stops at a function whose name begins with Test.
package untraced

import (
	"reflect"
	"testing"
	"unsafe"
)

// Test calls fn.
func Test(fn func()) { fn() }

// TestCleanup calls fn, which was registered on t. If fn is marked as a helper, its
// messages get the line that registered it.
func TestCleanup(t *testing.T, fn func()) {
	t.Helper()
	fn()
}

// A Func is a function of one argument.
type Func[A any] func(A)

// Test calls f with arg, which must be an A.
func (f Func[A]) Test(arg any) { f(arg.(A)) }

// Takes reports whether arg is an A.
func (Func[A]) Takes(arg any) bool {
	_, ok := arg.(A)
	return ok
}

// A Func2 is a function of two arguments.
type Func2[A, B any] func(A, B)

// Test calls f.
func (f Func2[A, B]) Test(a A, b B) { f(a, b) }

// A Method is a function of one pointer, whose type package shape has erased.
type Method func(unsafe.Pointer)

// Test calls m with pointer, which must have the type of the original parameter.
func (m Method) Test(pointer any) { m(reflect.ValueOf(pointer).UnsafePointer()) }

// A Row is a function of two arguments, with the value of its second.
type Row[S, R any] struct {
	Fn    func(S, R)
	Value R
}

// Test calls the function with s, which must be an S.
func (r *Row[S, R]) Test(s any) { r.Fn(s.(S), r.Value) }

// Code returns the function.
func (r *Row[S, R]) Code() any { return r.Fn }
