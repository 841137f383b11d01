package plan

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

var reading = regexp.MustCompile(`^(Next|Read|ReadByte|ReadBytes|ReadLine|ReadRune|ReadString|Scan|Seek)$`)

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
