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

// Facts works out its answers when they are first asked for, and keeps them. It
// is not safe for concurrent use.
type Facts struct {
	prog   *model.Program
	traces map[*model.Func][]*model.Event
	changeCache

	searches    map[*Goal]*search
	assignments map[*model.Package]*assignmentIndex
	makers      map[ast.Expr]bool    // the answers of makesNew
	keepers     map[*model.Func]bool // the answers of keepsContext
	recovering  map[arity]bool       // the answer of recoveringValues
}

// New returns the facts of prog.
func New(prog *model.Program) *Facts {
	return &Facts{
		prog: prog, traces: map[*model.Func][]*model.Event{}, changeCache: newChangeCache(),
		searches: map[*Goal]*search{}, assignments: map[*model.Package]*assignmentIndex{}, keepers: map[*model.Func]bool{},
		makers: map[ast.Expr]bool{},
	}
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

// IsFunc reports whether fn, which may be nil, has one of the names in the package at path.
func IsFunc(fn *types.Func, path string, names ...string) bool {
	return fn != nil && model.PathOf(fn) == path && slices.Contains(names, fn.Name())
}

// Operand returns x in the call x.M(), or nil.
func Operand(call *ast.CallExpr) ast.Expr { return model.Receiver(call) }

// IsError reports whether t is the type error.
func IsError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }
