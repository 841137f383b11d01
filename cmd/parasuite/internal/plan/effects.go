package plan

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// effects answers questions about the functions that a trace does not follow,
// and about all those that they call in turn.
type effects struct {
	prog    *model.Program
	traces  map[*model.Func][]*model.Event
	mutated map[*types.Var]bool
	onT     map[*types.Func][]*types.Func
}

func newEffects(prog *model.Program) *effects {
	return &effects{prog, map[*model.Func][]*model.Event{}, map[*types.Var]bool{}, map[*types.Func][]*types.Func{}}
}

func (x *effects) trace(fn *model.Func) []*model.Event {
	if x.traces[fn] == nil {
		x.traces[fn] = x.prog.TraceFunc(fn)
	}
	return x.traces[fn]
}

// walk calls visit for the events of fn and of all that it calls, but not for
// those of the functions in seen, to which it adds.
func (x *effects) walk(fn *types.Func, seen map[*model.Func]bool, visit func(*model.Event)) {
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
			x.walk(e.Callee, seen, visit)
		}
	}
}

// targets returns fn and, if it is an interface's, its implementations in the
// package under test. Those elsewhere are many, and seldom the one in use.
func (x *effects) targets(fn *types.Func, test *types.Package) []*types.Func {
	if fn.Signature().Recv() == nil {
		return []*types.Func{fn}
	}
	tested := strings.TrimSuffix(test.Path(), "_test")
	return append(slices.DeleteFunc(x.prog.Implementations(fn), func(m *types.Func) bool { return model.PathOf(m) != tested }), fn)
}

// reaches reports whether fn, or a function that it is seen to call, matches.
// It may be nil.
func (x *effects) reaches(fn *types.Func, match func(*types.Func) bool) bool {
	found := fn != nil && match(fn)
	x.walk(fn, map[*model.Func]bool{}, func(e *model.Event) { found = found || e.Callee != nil && match(e.Callee) })
	return found
}

// testingCalls returns the methods of a T that fn is, or is seen to call.
func (x *effects) testingCalls(fn *types.Func) []*types.Func {
	if _, known := x.onT[fn]; !known {
		x.onT[fn] = nil
		x.reaches(fn, func(callee *types.Func) bool {
			if isTestingMethod(callee) {
				x.onT[fn] = appendNew(x.onT[fn], callee)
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

// packageUses returns the package variables that e uses, itself or in what it
// calls, and whether it changes each.
func (x *effects) packageUses(e *model.Event) map[*types.Var]bool {
	uses := map[*types.Var]bool{}
	visit := func(e *model.Event) {
		if e.On == model.OnPackage {
			uses[e.Var] = uses[e.Var] || x.changes(e)
		}
	}
	if visit(e); e.Op == model.Call {
		x.walk(e.Callee, map[*model.Func]bool{}, visit)
	}
	return uses
}

func registersCleanup(fn *types.Func) bool {
	return isFunc(fn, "testing", "Cleanup", "TempDir", "Setenv", "Chdir")
}

func readsProcess(fn *types.Func) bool {
	return isFunc(fn, "os", "Getenv", "LookupEnv", "Environ", "ExpandEnv", "Getwd")
}

func changesProcess(fn *types.Func) bool {
	return isFunc(fn, "os", "Setenv", "Unsetenv", "Clearenv", "Chdir")
}

func isFunc(fn *types.Func, path string, names ...string) bool {
	return fn != nil && model.PathOf(fn) == path && slices.Contains(names, fn.Name())
}

// changing matches the names of methods that change what they are called on,
// for those whose source is not at hand.
var changing = regexp.MustCompile(`^(Must)?(Add|Advance|Append|Clean|Cleanup|Clear|Close|CompareAndSwap|Create|Del|Delete|Drop|Flush|` +
	`Handle|Inc|Insert|LoadOrStore|Mkdir|Pop|Purge|Push|Put|Register|Remove|Rename|Reset|Save|Set|Start|Stop|Store|Swap|Truncate|Update|Write)($|[^a-z])`)

// changes reports whether e changes the variable that it is on, or what that
// refers to.
func (x *effects) changes(e *model.Event) bool {
	switch e.Op {
	case model.Write, model.Update, model.Mutate:
		return true
	case model.Borrow:
		return e.Callee == nil && e.On != model.OnPackage // A method's own event comes next.
	case model.Call:
		return e.Callee != nil && (isMock(e.Var) || x.changesReceiver(e.Callee))
	case model.Hand:
		return model.IsReference(e.Scope.Pkg.Info.TypeOf(e.Value)) && (isMock(e.Var) || changesArgument(e) || x.changesParam(e.Callee, receivingParam(e)))
	}
	return false
}

func (x *effects) changesReceiver(method *types.Func) bool {
	recv := method.Origin().Signature().Recv()
	if x.prog.Func(method) != nil {
		return x.changesParam(method, recv)
	}
	if recv == nil || !model.IsReference(recv.Type()) || model.IsNamed(recv.Type(), "sync", "Pool") {
		return false
	}
	return changing.MatchString(method.Name()) || advances(method) || slices.ContainsFunc(x.prog.Implementations(method), x.changesReceiver)
}

func (x *effects) changesParam(fn *types.Func, param *types.Var) bool {
	src := x.prog.Func(fn)
	if src == nil || param == nil {
		return false
	}
	param = x.prog.Var(param)
	if _, known := x.mutated[param]; !known {
		x.mutated[param] = false // For a recursive call.
		x.mutated[param] = slices.ContainsFunc(x.trace(src), func(e *model.Event) bool { return e.Var == param && !e.Once && x.changes(e) })
	}
	return x.mutated[param]
}

// receivingParam returns the parameter to which e hands its value, or nil.
func receivingParam(e *model.Event) *types.Var {
	call, ok := e.Node.(*ast.CallExpr)
	if !ok || e.Callee == nil || e.Callee.Signature().Params().Len() == 0 {
		return nil
	}
	params := e.Callee.Signature().Params()
	return params.At(min(slices.Index(call.Args, e.Value), params.Len()-1))
}

// isMock reports whether v records its use, as testify's and gomock's mocks do.
func isMock(v *types.Var) bool {
	return v != nil && slices.ContainsFunc([]string{"AssertExpectations", "EXPECT", "RecordCall", "ExpectationsWereMet"}, func(name string) bool {
		obj, _, _ := types.LookupFieldOrMethod(v.Type(), true, nil, name)
		return obj != nil
	})
}
