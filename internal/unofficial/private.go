package unofficial

import (
	"reflect"
	"testing"
)

// A Test is package testing's own record of a test, or of a round of -count as a whole.
// It gives access to a few private fields. If a version of Go lacks one, that reads
// as zero, which costs detail in a report but crashes nothing.
type Test struct{ common reflect.Value }

// TestOf returns the record of t.
func TestOf(t *testing.T) Test { return Test{reflect.ValueOf(t).Elem().FieldByName("common")} }

func (t Test) value(name string, kind reflect.Kind) (field reflect.Value, ok bool) {
	if t.common.Kind() == reflect.Struct {
		field = t.common.FieldByName(name)
	}
	return field, field.Kind() == kind
}

// fieldOf returns the address of a field of t, or of a zero V if there is none of that type.
func fieldOf[V any](t Test, name string) *V {
	want := reflect.TypeOf((*V)(nil)).Elem()
	if f, ok := t.value(name, want.Kind()); ok && f.Type() == want {
		return (*V)(f.Addr().UnsafePointer())
	}
	return new(V)
}

// PausedSubtests returns how many direct subtests have called Parallel. It must be
// called from the test's own code, between calls of Run.
func (t Test) PausedSubtests() int {
	if sub, ok := t.value("sub", reflect.Slice); ok {
		return sub.Len()
	}
	return 0
}
