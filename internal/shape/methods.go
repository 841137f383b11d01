package shape

import (
	"fmt"
	"reflect"
	"strings"
)

// Methods are the tests and hooks of a suite type.
type Methods struct {
	Tests  []string // the names of the Test methods, sorted
	Funcs  []Func   // their functions; nil for one with parameters or other results
	Tables []bool   // whether each returns a table
	Hooks  []string // the hooks that the type has
	Errs   []error  // the mistakes that make the type unfit to run
}

// MethodsOf examines the methods of l's type. The hooks are the methods of the
// interface Hooks, and a test may return a Table.
func MethodsOf[Hooks, Table any](l *Layout) Methods {
	suite := reflect.PointerTo(l.parts[0].typ)
	all, hooks := methods(suite), methods(typeOf[Hooks]())
	m := sortMethods[Table](suite, all, hooks)
	m.Errs = append(m.Errs, misplacedOptions(suite, all, hooks)...)
	m.Errs = append(m.Errs, lost(suite, hooks, l.cores)...)
	return m
}

// OneTestOf is MethodsOf for a type that is known to be right, with just one of its tests.
// To look at each assertion too would add a tenth to the cost of an isolated test.
func OneTestOf[Hooks, Table any](l *Layout, test string) Methods {
	suite, hooks := reflect.PointerTo(l.parts[0].typ), methods(typeOf[Hooks]())
	var some []reflect.Method
	for _, wanted := range extend(hooks, reflect.Method{Name: test}) {
		if method, ok := suite.MethodByName(wanted.Name); ok {
			some = append(some, method)
		}
	}
	return sortMethods[Table](suite, some, hooks)
}

// sortMethods finds the tests and the hooks among some methods of suite.
func sortMethods[Table any](suite reflect.Type, some, hooks []reflect.Method) (m Methods) {
	for _, method := range some {
		if isTest(method.Name) {
			fn := listerOf[Table](method.Func)
			if m.Tables = append(m.Tables, fn != nil); fn == nil {
				fn = funcOf(method.Func)
			}
			m.Tests, m.Funcs = append(m.Tests, method.Name), append(m.Funcs, fn)
		}
	}
	for _, hook := range hooks {
		if found, err := findHook(suite, some, hook); err != nil {
			m.Errs = append(m.Errs, err)
		} else if found {
			m.Hooks = append(m.Hooks, hook.Name)
		}
	}
	return m
}

func typeOf[T any]() reflect.Type { return reflect.TypeOf((*T)(nil)).Elem() }

func isTest(name string) bool { return strings.HasPrefix(name, "Test") }

func methods(t reflect.Type) []reflect.Method {
	all := make([]reflect.Method, t.NumMethod())
	for i := range all {
		all[i] = t.Method(i)
	}
	return all
}

// findHook reports whether hook is among all, the methods of suite, and fails
// if one of them looks like the hook but would never be called.
func findHook(suite reflect.Type, all []reflect.Method, hook reflect.Method) (found bool, err error) {
	name := suite.Elem().Name()
	for i := range all {
		switch m := &all[i]; {
		case m.Name == hook.Name:
			return true, checkSignature(name, hook, reflect.Zero(suite).Method(m.Index).Type())
		case len(m.Name) == len(hook.Name) && strings.EqualFold(m.Name, hook.Name):
			err = fmt.Errorf("%s.%s would never be called: the hook is spelt %s", name, m.Name, hook.Name)
		}
	}
	return false, err
}

func checkSignature(suite string, hook reflect.Method, got reflect.Type) error {
	if got == hook.Type {
		return nil
	}
	right := fmt.Sprintf("func (s *%s) %s%s", suite, hook.Name, strings.TrimPrefix(hook.Type.String(), "func"))
	if got.String() == hook.Type.String() {
		right += ", with parasuite's package suite and not another of that name"
	}
	return fmt.Errorf("%s.%s has the wrong signature: write %s", suite, hook.Name, right)
}
