package suite

import (
	"sync"

	"github.com/parasuite/parasuite/internal/lifecycle"
	"github.com/parasuite/parasuite/internal/shape"
)

// A suiteType is what reflection finds out about a suite, once for each type.
type suiteType struct {
	layout *shape.Layout[handle]
	tests  []string // in name order
	bodies []body   // for each of tests; nil if its signature is wrong
	hooks  lifecycle.Hook
	errs   []error // if there are any, the rest may be missing
}

var suiteTypes sync.Map // from (*T)(nil) to *suiteType

func typeOf[T, G any]() *suiteType {
	known, ok := suiteTypes.Load((*T)(nil))
	if !ok {
		known, _ = suiteTypes.LoadOrStore((*T)(nil), examine[T, G]())
	}
	return known.(*suiteType)
}

func examine[T, G any]() *suiteType {
	layout, err := shape.LayoutOf[T, G, handle]()
	if err != nil {
		return &suiteType{errs: []error{err}}
	}
	m := shape.MethodsOf[T, allHooks, handle]()
	bodies := make([]body, len(m.Funcs))
	for i, fn := range m.Funcs {
		if fn != nil {
			bodies[i] = callback[*T](fn)
		}
	}
	return &suiteType{layout: layout, tests: m.Tests, bodies: bodies, hooks: hookSet(m.Hooks), errs: m.Errs}
}
