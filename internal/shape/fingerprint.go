package shape

import (
	"fmt"
	"hash/fnv"
	"io"
	"reflect"
	"runtime"
)

// Fingerprint describes what instance points to, in a way that is the same in every
// process of the binary. It follows no pointer, since other goroutines may be writing there.
func Fingerprint(instance any) string {
	sum := fnv.New64a()
	describe(sum, reflect.ValueOf(instance).Elem())
	return fmt.Sprint(sum.Sum64())
}

func describe(w io.Writer, v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			describe(w, v.Field(i))
		}
	case reflect.Interface:
		if !v.IsNil() {
			fmt.Fprint(w, v.Elem().Type())
			describe(w, v.Elem())
		}
	case reflect.Func:
		fmt.Fprint(w, runtime.FuncForPC(v.Pointer()).Name())
	case reflect.Pointer, reflect.Map, reflect.Chan, reflect.Slice, reflect.Array, reflect.UnsafePointer, reflect.Uintptr:
	default:
		fmt.Fprintf(w, "%#v,", v)
	}
}
