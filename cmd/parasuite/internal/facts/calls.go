// Package facts answers questions about code: what a call reaches, where a value
// flows, what is changed, and what touches the process. It decides nothing: the
// checks and the planner each read its answers by their own policy.
package facts

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// Facts answers questions about the functions that a trace does not follow,
// and about all those that they call in turn.
type Facts struct {
	prog   *model.Program
	traces map[*model.Func][]*model.Event
	changeCache
	onT map[*types.Func][]*types.Func
}

// New returns the facts of prog, which are worked out when they are asked for.
func New(prog *model.Program) *Facts {
	return &Facts{prog, map[*model.Func][]*model.Event{}, newChangeCache(), map[*types.Func][]*types.Func{}}
}

func (x *Facts) trace(fn *model.Func) []*model.Event {
	if x.traces[fn] == nil {
		x.traces[fn] = x.prog.TraceFunc(fn)
	}
	return x.traces[fn]
}

// Walk calls visit for the events of fn and of all that it calls, but not for
// those of the functions in seen, to which it adds.
func (x *Facts) Walk(fn *types.Func, seen map[*model.Func]bool, visit func(*model.Event)) {
	src := x.prog.Func(fn)
	if src == nil || seen[src] || model.LibraryOf(fn) != "" {
		return
	}
	seen[src] = true
	for _, e := range x.trace(src) {
		if e.Once {
			continue
		}
		if visit(e); e.Op == model.Call {
			x.Walk(e.Callee, seen, visit)
		}
	}
}

// Targets returns fn and, if it is an interface's, its implementations in the
// package under test. Those elsewhere are many, and seldom the one in use.
func (x *Facts) Targets(fn *types.Func, test *types.Package) []*types.Func {
	if fn.Signature().Recv() == nil {
		return []*types.Func{fn}
	}
	tested := strings.TrimSuffix(test.Path(), "_test")
	return append(slices.DeleteFunc(x.prog.Implementations(fn), func(m *types.Func) bool { return model.PathOf(m) != tested }), fn)
}

// Reaches reports whether fn, or a function that it is seen to call, matches.
// It may be nil.
func (x *Facts) Reaches(fn *types.Func, match func(*types.Func) bool) bool {
	found := fn != nil && match(fn)
	x.Walk(fn, map[*model.Func]bool{}, func(e *model.Event) { found = found || e.Callee != nil && match(e.Callee) })
	return found
}

// TestingCalls returns the methods of a T that fn is, or is seen to call.
func (x *Facts) TestingCalls(fn *types.Func) []*types.Func {
	if _, known := x.onT[fn]; !known {
		x.onT[fn] = nil
		x.Reaches(fn, func(callee *types.Func) bool {
			if isTestingMethod(callee) && !slices.Contains(x.onT[fn], callee) {
				x.onT[fn] = append(x.onT[fn], callee)
			}
			return false
		})
	}
	return x.onT[fn]
}

// isTestingMethod reports whether fn is a method of a T, or of an interface that
// stands for one. Helper, Skipf and the like tell those from others.
func isTestingMethod(fn *types.Func) bool {
	recv := fn.Signature().Recv()
	if recv == nil || !types.IsInterface(recv.Type()) {
		return recv != nil && model.PathOf(fn) == "testing"
	}
	return slices.ContainsFunc([]string{"FailNow", "Helper", "SkipNow", "Skipf", "TempDir"}, func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(recv.Type(), false, nil, name)
		return method != nil
	})
}

// RegistersCleanup reports whether fn is a method of a T that registers a cleanup.
func RegistersCleanup(fn *types.Func) bool {
	return IsFunc(fn, "testing", "Cleanup", "TempDir", "Setenv", "Chdir")
}

// IsFunc reports whether fn, which may be nil, has one of the names in the package at path.
func IsFunc(fn *types.Func, path string, names ...string) bool {
	return fn != nil && model.PathOf(fn) == path && slices.Contains(names, fn.Name())
}

// Operand returns x in the call x.M(), or nil.
func Operand(call *ast.CallExpr) ast.Expr {
	if sel, ok := call.Fun.(*ast.SelectorExpr); ok {
		return sel.X
	}
	return nil
}

// IsError reports whether t is the type error.
func IsError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }
