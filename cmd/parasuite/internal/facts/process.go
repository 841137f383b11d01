package facts

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// ReadsProcess reports whether fn reads the environment or the working directory.
func ReadsProcess(fn *types.Func) bool {
	return IsFunc(fn, "os", "Getenv", "LookupEnv", "Environ", "ExpandEnv", "Getwd")
}

// ChangesProcess reports whether fn changes the environment or the working directory.
func ChangesProcess(fn *types.Func) bool {
	return IsFunc(fn, "os", "Setenv", "Unsetenv", "Clearenv", "Chdir")
}

// EmptiesTables reports whether the scope's function has SQL, in a constant,
// that removes rows wholesale.
func EmptiesTables(scope *model.Scope) bool {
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

// ListensOnFixedPort takes any address but a constant one with port 0 as fixed.
func ListensOnFixedPort(info *types.Info, fn *types.Func, call *ast.CallExpr) bool {
	if IsFunc(fn, "net", "ListenTCP", "ListenUDP") {
		return namesPort(info, call)
	}
	if !IsFunc(fn, "net", "Listen", "ListenPacket") && !IsFunc(fn, "crypto/tls", "Listen") && !IsFunc(fn, "net/http", "ListenAndServe", "ListenAndServeTLS") {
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
