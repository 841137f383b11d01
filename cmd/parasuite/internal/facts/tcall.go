package facts

import (
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// MethodsOfT is a goal of methods of a T, by name.
type MethodsOfT struct {
	names []string
	*Goal
}

// The methods of a T that bear on the order of teardown.
var (
	Context    = methodsOfT("Context")
	Parallel   = methodsOfT("Parallel")
	Run        = methodsOfT("Run")
	SetProcess = methodsOfT("Setenv", "Chdir")
)

func methodsOfT(names ...string) MethodsOfT {
	return MethodsOfT{names, FuncGoal(func(fn *types.Func) bool { return isMethodOfT(fn, names...) })}
}

// CallsT reports whether e calls one of the methods on the instance's T: itself,
// or through something that has kept the T.
func (x *Facts) CallsT(e *model.Event, methods MethodsOfT) bool {
	if e.Op != model.Call || e.Callee == nil {
		return false
	}
	if e.On == model.OnT {
		return slices.Contains(methods.names, e.Callee.Name())
	}
	return (e.Scope.In(model.PlainSubtest) == nil || e.Scope.Body().Kind == model.Outside) && x.Reaches(e.Callee, methods.Goal)
}

// isMethodOfT reports whether obj has one of the names, and is a method of a T,
// of the library's suites, or of an interface that stands for a T.
func isMethodOfT(obj types.Object, names ...string) bool {
	fn, ok := obj.(*types.Func)
	if !ok || fn.Signature().Recv() == nil || !slices.Contains(names, fn.Name()) {
		return false
	}
	return model.IsLibrary(fn) || isT(fn.Signature().Recv().Type())
}

// isT reports whether t is a type that a T is passed as.
func isT(t types.Type) bool {
	if !types.IsInterface(t) {
		return model.IsNamed(t, "testing", "T")
	}
	cleanup, _, _ := types.LookupFieldOrMethod(t, false, nil, "Cleanup")
	return standsForT(t) || cleanup != nil && takesOnlyFunc(cleanup.(*types.Func))
}

func takesOnlyFunc(fn *types.Func) bool {
	params := fn.Signature().Params()
	return params.Len() == 1 && isFunction(params.At(0).Type())
}

// startsSubtest reports whether fn, which may be nil, runs its last argument as a subtest.
func startsSubtest(fn *types.Func) bool {
	return model.StartsSubtest(fn) || IsFunc(fn, "testing", "Run")
}

// needsLiveTest is the functions that are refused in a cleanup, or of no use there.
var needsLiveTest = FuncGoal(func(fn *types.Func) bool {
	return isMethodOfT(fn, "Context", "Run", "Go", "Acquire", "Parallel") || model.LibraryOf(fn) != "" && (fn.Name() == "Run" || fn.Name() == "Subtest")
})

// registersCleanup is the functions that may register a cleanup. One that cannot
// be read may do so if it takes a T, as the constructors of mocks do.
var registersCleanup = &Goal{match: func(x *Facts, obj types.Object) bool {
	fn, ok := obj.(*types.Func)
	if ok && x.prog.Func(fn) == nil && model.LibraryOf(fn) == "" && !model.IsAssertion(fn) && takesT(fn) {
		return true
	}
	return isMethodOfT(obj, "Cleanup", "TempDir", "Setenv", "Chdir", "Go")
}}

// takesT counts gomock's TestReporter, whose Cleanup gomock finds by a type assertion.
func takesT(fn *types.Func) bool {
	return slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), func(v *types.Var) bool {
		return isT(v.Type()) || model.IsNamed(v.Type(), "go.uber.org/mock/gomock", "TestReporter") ||
			model.IsNamed(v.Type(), "github.com/golang/mock/gomock", "TestReporter")
	})
}
