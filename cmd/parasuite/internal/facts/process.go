package facts

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// ReadsProcess reports whether fn reads the environment or the working directory.
func ReadsProcess(fn *types.Func) bool {
	return IsFunc(fn, "os", "Getenv", "LookupEnv", "Environ", "ExpandEnv", "Getwd")
}

// ChangesProcess reports whether fn changes the environment or the working
// directory, for good and without regard to other tests.
func ChangesProcess(fn *types.Func) bool {
	return IsFunc(fn, "os", "Setenv", "Unsetenv", "Clearenv", "Chdir")
}

// sendsSignal reports whether fn sends a signal that a test could be listening for.
func sendsSignal(fn *types.Func) bool {
	return IsFunc(fn, "os", "Signal") || IsFunc(fn, "syscall", "Kill") || IsFunc(fn, "golang.org/x/sys/unix", "Kill")
}

// measuresProcess reports whether the result of fn depends on what other tests are doing.
func measuresProcess(fn *types.Func) bool {
	return IsFunc(fn, "runtime", "NumGoroutine", "ReadMemStats") || IsFunc(fn, "go.uber.org/goleak", "VerifyNone", "Find")
}

// isStream reports whether v is os.Stderr, io.Discard or the like, which any
// number of tests may use.
func isStream(v *types.Var) bool {
	return slices.Contains([]string{"crypto/rand", "io", "io/ioutil", "os"}, model.PathOf(v)) && v.Name() != "Args"
}

// listensOnFixedPort takes any address but a constant one with port 0 as fixed.
func listensOnFixedPort(info *types.Info, fn *types.Func, call *ast.CallExpr) bool {
	if IsFunc(fn, "net", "ListenTCP", "ListenUDP") {
		return namesPort(info, call)
	}
	if !IsFunc(fn, "net", "Listen", "ListenPacket") && !IsFunc(fn, "crypto/tls", "Listen") && !IsFunc(fn, "net/http", "ListenAndServe", "ListenAndServeTLS") {
		return StartsWork(fn) && !isOfT(fn) && hasConstant(info, call, localAddress.MatchString)
	}
	return !hasConstant(info, call, func(text string) bool { return strings.HasSuffix(text, ":0") || text == "unix" })
}

// dialsFixedAddress reports whether call connects to a constant address on this machine.
func dialsFixedAddress(info *types.Info, fn *types.Func, call *ast.CallExpr) bool {
	return connects(fn) && hasConstant(info, call, localAddress.MatchString)
}

// hasConstant reports whether a matching string is among the arguments of call, or is part of one.
func hasConstant(info *types.Info, call *ast.CallExpr, match func(string) bool) bool {
	found := false
	ast.Inspect(call, func(node ast.Node) bool {
		e, _ := node.(ast.Expr)
		text, ok := constantString(info, e)
		_, isLiteral := node.(*ast.FuncLit)
		found = found || ok && match(text)
		return !isLiteral && node != call.Fun
	})
	return found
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

// isOfT reports whether fn is a method of a T, or of a library's suite.
func isOfT(fn *types.Func) bool {
	return fn.Signature().Recv() != nil && (model.PathOf(fn) == "testing" || model.LibraryOf(fn) != "" || isT(recvOf(fn)))
}
