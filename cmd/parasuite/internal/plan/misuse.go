package plan

import (
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkMethods finds the mistakes that testify passes over in silence, and for
// which the library would fail the suite.
func (p declarations) checkMethods(s *Suite) *Reason {
	if len(s.Entries) == 0 {
		return nil
	}
	if reason := firstReason(p.Methods(s.Suite), func(m *model.Method) *Reason { return p.checkMethod(s, m) }); reason != nil {
		return reason
	}
	return firstReason(model.Fields(s.Obj.Type()), func(field *types.Var) *Reason { return checkLost(s, field) })
}

func (p declarations) checkMethod(s *Suite, m *model.Method) *Reason {
	name, pos := m.Obj.Name(), m.Obj.Pos()
	switch want := wantedParams(name); {
	case strings.EqualFold(name, "SuiteOptions") || name == "SetT" || name == "SetS":
		if model.LibraryOf(m.Obj) == "" {
			return because(pos, "the library would treat the method %s differently from testify; rename or remove it", name)
		}
	case want != "" && want != signature(m.Obj) && m.Func == nil:
		return because(s.Obj.Pos(), "it embeds a type with a method %s, which the library would take for a hook or test; give that field a name", name)
	case want != "" && want != signature(m.Obj):
		return because(pos, "the library fails a suite whose %s has this signature; make it %s%s, or rename it", name, name, want)
	case name == "HandleStats" && p.SuiteOf(m.Obj.Signature().Recv().Type()) == nil:
		return because(pos, "HandleStats must take the library's SuiteInformation, but belongs to a type that is no suite; declare it on the suite")
	case want != "" && m.Func == nil:
		return because(s.Obj.Pos(), "its method %s comes from another module or an interface, where it cannot be read; declare it on the suite", name)
	}
	for _, hook := range model.Hooks {
		if strings.EqualFold(name, hook.Name) && p.has(s, hook.Name) == "" {
			return because(pos, "testify never calls %s, and the library fails a suite for that; rename it to %s, or remove it", name, hook.Name)
		}
	}
	return nil
}

// wantedParams returns the parameters of a hook or test, and "" for other names.
func wantedParams(name string) string {
	if model.IsTestName(name) {
		return "()"
	}
	return model.HookNamed(name).Params
}

func signature(fn *types.Func) string {
	var params []string
	for v := range fn.Signature().Params().Variables() {
		params = append(params, types.TypeString(types.Unalias(v.Type()), (*types.Package).Name))
	}
	return "(" + strings.Join(params, ", ") + ")" + strings.Repeat(" result", fn.Signature().Results().Len())
}

// checkLost finds a hook or test of an embedded field that is not promoted,
// because another field has it too.
func checkLost(s *Suite, field *types.Var) *Reason {
	if !field.Embedded() || model.Named(field.Type()) == nil {
		return nil
	}
	methods := slices.Collect(types.NewMethodSet(types.NewPointer(model.Named(field.Type()))).Methods())
	for _, m := range methods {
		name := m.Obj().Name()
		if obj, _, _ := types.LookupFieldOrMethod(s.Obj.Type(), true, nil, name); obj == nil && wantedParams(name) != "" {
			return because(field.Pos(), "two embedded types have %s, so testify calls neither, and the library fails a suite for that; declare it on %s", name, s.Name())
		}
	}
	return nil
}
