package stack

import (
	"reflect"
	"runtime"
	"strings"
)

// NameOf returns the name that a stack has for fn, which is a function.
func NameOf(fn any) string { return runtime.FuncForPC(reflect.ValueOf(fn).Pointer()).Name() }

// PackageOf returns the import path of the package that declares the function fn.
func PackageOf(fn any) string {
	name := NameOf(fn)
	return name[:strings.LastIndexByte(name, '.')]
}
