package facts

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// These match the full names of well-known functions that change what their
// first argument refers to, or fill in one of type any.
var (
	changesFirst = regexp.MustCompile(`^(sync/atomic\.(Add|And|CompareAndSwap|Or|Store|Swap).*|fmt\.Fprint.*|io\.(Copy.*|WriteString)|` +
		`sort\.(Float64s|Ints|Slice|SliceStable|Sort|Stable|Strings)|slices\.(Reverse|Sort|SortFunc|SortStableFunc)|maps\.(Copy|DeleteFunc))$`)
	fills = regexp.MustCompile(`\.(Decode|Scan|Unmarshal)$`)
)

// changesArgument reports whether e hands a value to a function that is known
// to change it.
func changesArgument(e *model.Event) bool {
	call, ok := e.Node.(*ast.CallExpr)
	if !ok || e.Callee == nil || isStream(e.Var) {
		return false
	}
	if call.Args[0] == e.Value && changesFirst.MatchString(e.Callee.FullName()) {
		return true
	}
	param := receivingParam(e)
	return param != nil && isAny(param.Type()) && fills.MatchString(e.Callee.FullName())
}

// isAny reports whether t is any, or the type of a parameter ...any.
func isAny(t types.Type) bool {
	if slice, ok := t.(*types.Slice); ok {
		t = slice.Elem()
	}
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.Empty()
}

// advances reports whether method moves a reader or a generator along.
func advances(method *types.Func) bool {
	path := model.PathOf(method)
	return path == "math/rand" || path == "math/rand/v2" ||
		slices.Contains([]string{"bufio", "bytes", "os", "strings"}, path) && reading.MatchString(method.Name())
}

// isStream reports whether v is os.Stderr, io.Discard or the like, which any
// number of tests may write to.
func isStream(v *types.Var) bool {
	return slices.Contains([]string{"io", "io/ioutil", "os"}, model.PathOf(v))
}

// Changes reports whether e changes the variable that it is on, or what that
// refers to.
func (x *Facts) Changes(e *model.Event) bool {
	switch e.Op {
	case model.Write, model.Update, model.Mutate:
		return true
	case model.Borrow:
		return e.Callee == nil && e.On != model.OnPackage // A method's own event comes next.
	case model.Call:
		return e.Callee != nil && (isMock(e.Var) || x.ChangesReceiver(e.Callee))
	case model.Hand:
		return model.IsReference(e.Scope.Pkg.Info.TypeOf(e.Value)) && (isMock(e.Var) || changesArgument(e) || x.changesParam(e.Callee, receivingParam(e)))
	}
	return false
}

func (x *Facts) ChangesReceiver(method *types.Func) bool {
	recv := method.Origin().Signature().Recv()
	if x.prog.Func(method) != nil {
		return x.changesParam(method, recv)
	}
	if recv == nil || !model.IsReference(recv.Type()) || model.IsNamed(recv.Type(), "sync", "Pool") {
		return false
	}
	return changing.MatchString(method.Name()) || advances(method) || slices.ContainsFunc(x.prog.Implementations(method), x.ChangesReceiver)
}

func (x *Facts) changesParam(fn *types.Func, param *types.Var) bool {
	src := x.prog.Func(fn)
	if src == nil || param == nil {
		return false
	}
	param = x.prog.Var(param)
	if _, known := x.mutated[param]; !known {
		x.mutated[param] = false // For a recursive call.
		x.mutated[param] = slices.ContainsFunc(x.trace(src), func(e *model.Event) bool { return e.Var == param && !e.Once && x.Changes(e) })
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

// PackageUses returns the package variables that e uses, itself or in what it
// calls, and whether it changes each.
func (x *Facts) PackageUses(e *model.Event) map[*types.Var]bool {
	uses := map[*types.Var]bool{}
	visit := func(e *model.Event) {
		if e.On == model.OnPackage {
			uses[e.Var] = uses[e.Var] || x.Changes(e)
		}
	}
	if visit(e); e.Op == model.Call {
		x.Walk(e.Callee, map[*model.Func]bool{}, visit)
	}
	return uses
}

// changeCache has the answers of changesParam.
type changeCache struct{ mutated map[*types.Var]bool }

func newChangeCache() changeCache { return changeCache{map[*types.Var]bool{}} }
