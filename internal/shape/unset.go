package shape

import (
	"reflect"
	"unsafe"
)

// Unset returns the names of the fields, its bases' included, that are zero in
// instance but not in one of the others.
func (l *Layout) Unset(instance any, others []any) []string {
	var names []string
	for i, p := range l.parts {
		if p.role != base {
			continue
		}
		for _, f := range l.dataFields(i) {
			if !l.isSet(instance, Part(i), f) && l.isSetInAny(others, Part(i), f) {
				names = append(names, f.Name)
			}
		}
	}
	return names
}

// dataFields returns the fields of parts[i] that are neither parts nor locks.
func (l *Layout) dataFields(i int) []reflect.StructField {
	var fields []reflect.StructField
	for n, p := 0, l.parts[i]; n < p.typ.NumField(); n++ {
		if f := p.typ.Field(n); f.Type.PkgPath() != "sync" && !l.isPart(extend(p.index, n)) {
			fields = append(fields, f)
		}
	}
	return fields
}

func (l *Layout) isPart(index []int) bool {
	for _, p := range l.parts {
		if reflect.DeepEqual(p.index, index) {
			return true
		}
	}
	return false
}

func (l *Layout) isSetInAny(instances []any, n Part, f reflect.StructField) bool {
	for _, instance := range instances {
		if l.isSet(instance, n, f) {
			return true
		}
	}
	return false
}

// isSet also answers no where the user has set a base on the way to nil.
func (l *Layout) isSet(instance any, n Part, f reflect.StructField) bool {
	v, err := reflect.ValueOf(instance).Elem().FieldByIndexErr(extend(l.parts[n].index, f.Index[0]))
	return err == nil && !allZero(unsafe.Slice((*byte)(unsafe.Pointer(v.UnsafeAddr())), f.Type.Size()))
}

// allZero may read a field while a parallel test writes it under a lock that
// we know nothing of. The race detector would fail that innocent test.
//
//go:norace
func allZero(memory []byte) bool {
	for _, b := range memory {
		if b != 0 {
			return false
		}
	}
	return true
}
