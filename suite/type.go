package suite

import (
	"sync"

	"github.com/parasuite/parasuite/internal/hook"
	"github.com/parasuite/parasuite/internal/isolate"
	"github.com/parasuite/parasuite/internal/shape"
)

// A suiteType is what reflection finds out about a suite, once for each type.
type suiteType struct {
	layout *shape.Layout
	tests  []string // in name order
	bodies []body   // for each of tests; nil if its signature is wrong
	tables []bool   // whether each of tests returns a Table
	hooks  hook.Hook
	errs   []error // if there are any, the rest may be missing
}

var suiteTypes sync.Map // from a nil instance to its *suiteType

// typeOf examines the type of a nil instance, whose G is what global points to.
// If only one step of the suite is to run, the result has no other test.
func typeOf(instance, global any, step *isolate.Step) *suiteType {
	if step != nil {
		return examine(instance, global, step)
	}
	known, ok := suiteTypes.Load(instance)
	if !ok {
		known, _ = suiteTypes.LoadOrStore(instance, examine(instance, global, nil))
	}
	return known.(*suiteType)
}

func examine(instance, global any, step *isolate.Step) *suiteType {
	layout, err := shape.LayoutOf(instance, global, shape.CoresOf[handle, Basic]())
	if err != nil {
		return &suiteType{errs: []error{err}}
	}
	var m shape.Methods
	if step != nil {
		m = shape.OneTestOf[allHooks, Table](layout, step.Method)
	} else {
		m = shape.MethodsOf[allHooks, Table](layout)
	}
	bodies := make([]body, len(m.Funcs))
	for i, fn := range m.Funcs {
		if fn != nil {
			bodies[i] = fn
		}
	}
	return &suiteType{layout: layout, tests: m.Tests, bodies: bodies, tables: m.Tables, hooks: hook.Named(m.Hooks), errs: m.Errs}
}
