package plan

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// process is the environment and the working directory.
var process = resource{name: "process"}

// processHazard says how e affects what the whole process shares, if it does.
func (p *planner) processHazard(e *model.Event, inHook bool) (what string, changed resource) {
	if e.Op == model.Enter && inHook && emptiesTables(e.Scope) {
		return "empties a table, which all tests share", resource{}
	}
	call, ok := e.Node.(*ast.CallExpr)
	if !ok || e.Op != model.Call || e.Callee == nil {
		return "", resource{}
	}
	switch fn, info := e.Callee, e.Scope.Pkg.Info; {
	case isFunc(fn, "testing", "Setenv", "Chdir", "AllocsPerRun") || isFunc(fn, string(model.Parasuite), "Setenv", "Chdir"):
		return "calls " + fn.Name() + ", which Go refuses in a parallel test", resource{}
	case changesProcess(fn):
		return "calls os." + fn.Name(), process
	case isFunc(fn, "runtime", "NumGoroutine", "ReadMemStats") || isFunc(fn, "go.uber.org/goleak", "VerifyNone"):
		return "calls " + fn.Name() + ", which would see the other tests", resource{}
	case model.LibraryOf(fn) != "" && fn.Name() == "Run" && !model.StartsSubtest(fn):
		return "runs another suite, which may not be safe in parallel", resource{}
	case listensOnFixedPort(info, fn, call):
		return "listens on a fixed port", resource{}
	case writesFixedPath(e, call):
		return "changes a file at a fixed path", files
	case p.Func(fn) == nil && configuresPackage(fn):
		return "calls " + fn.Pkg().Name() + "." + fn.Name() + ", which sets up a whole package", resource{}
	}
	return "", resource{}
}

var emptying = regexp.MustCompile(`(?i)^\s*(truncate|delete\s+from|drop\s+(table|schema|database))\b`)

// emptiesTables reports whether the scope's function has SQL, in a constant,
// that removes rows wholesale.
func emptiesTables(scope *model.Scope) bool {
	if scope.Func == nil {
		return false
	}
	for node := range ast.Preorder(scope.Func) {
		e, _ := node.(ast.Expr)
		if text, ok := constantString(scope.Pkg.Info, e); ok && emptying.MatchString(text) {
			return true
		}
	}
	return false
}

// listensOnFixedPort takes any address but a constant one with port 0 as fixed.
func listensOnFixedPort(info *types.Info, fn *types.Func, call *ast.CallExpr) bool {
	if isFunc(fn, "net", "ListenTCP", "ListenUDP") {
		return namesPort(info, call)
	}
	if !isFunc(fn, "net", "Listen", "ListenPacket") && !isFunc(fn, "crypto/tls", "Listen") && !isFunc(fn, "net/http", "ListenAndServe", "ListenAndServeTLS") {
		return false
	}
	for _, arg := range call.Args {
		if text, ok := constantString(info, arg); ok && (strings.HasSuffix(text, ":0") || text == "unix") {
			return false
		}
	}
	return true
}

// namesPort reports whether call has an address literal whose Port is not 0.
func namesPort(info *types.Info, call *ast.CallExpr) bool {
	for node := range ast.Preorder(call) {
		if kv, ok := node.(*ast.KeyValueExpr); ok && types.ExprString(kv.Key) == "Port" {
			port := info.Types[kv.Value].Value
			return port == nil || strings.Trim(port.ExactString(), `"`) != "0"
		}
	}
	return false
}

func constantString(info *types.Info, e ast.Expr) (string, bool) {
	if v := info.Types[e].Value; v != nil && v.Kind() == constant.String {
		return constant.StringVal(v), true
	}
	return "", false
}

var configuring = regexp.MustCompile(`^(Must)?(Activate|Deactivate|Register|Reset|Seed|Set|Unregister)($|[^a-z])`)

// configuresPackage guesses, from its name and its lack of a result, whether a
// function such as log.SetOutput changes its package's own state.
func configuresPackage(fn *types.Func) bool {
	sig := fn.Signature()
	silent := sig.Results().Len() == 0 || sig.Results().Len() == 1 && isError(sig.Results().At(0).Type())
	return sig.Recv() == nil && silent && configuring.MatchString(fn.Name()) && !isFunc(fn, "net/http", "SetCookie")
}
