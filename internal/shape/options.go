package shape

import (
	"fmt"
	"reflect"
	"strings"
)

// optionsHook is the hook that returns a suite's options.
const optionsHook = "SuiteOptions"

// misplacedOptions returns an error for each set of options that would be ignored,
// because suite has it under another name or embeds it, and has no options hook.
func misplacedOptions(suite reflect.Type, all, hooks []reflect.Method) (errs []error) {
	var options reflect.Type
	for _, hook := range hooks {
		if hook.Name == optionsHook {
			options = hook.Type.Out(0)
		}
	}
	name := suite.Elem().Name()
	for i := range all {
		switch m := &all[i]; {
		case strings.EqualFold(m.Name, optionsHook):
			return nil // findHook checks that one
		case m.Type.NumIn() == 1 && m.Type.NumOut() == 1 && isOrPointsTo(m.Type.Out(0), options):
			errs = append(errs, fmt.Errorf("the options of %s.%s would be ignored: name the hook %s", name, m.Name, optionsHook))
		}
	}
	if embeds(suite.Elem(), options, nil) {
		errs = append(errs, fmt.Errorf("the Options that %[1]s embeds would be ignored: return them from func (s *%[1]s) %[2]s() suite.Options", name, optionsHook))
	}
	return errs
}

func isOrPointsTo(t, want reflect.Type) bool {
	elem, _ := deref(t)
	return elem == want
}

// embeds reports whether t embeds want, at any depth. The types in path embed t.
func embeds(t, want reflect.Type, path []reflect.Type) bool {
	for _, field := range embedded(t) {
		if inner, _ := deref(field.Type); inner == want || !contains(path, inner) && embeds(inner, want, extend(path, t)) {
			return true
		}
	}
	return false
}
