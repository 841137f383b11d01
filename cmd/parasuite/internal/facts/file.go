package facts

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// WritesFixedPath reports whether call, which is e, changes a file whose path is a constant.
func WritesFixedPath(e *model.Event, call *ast.CallExpr) bool {
	if !ChangesFile(e) {
		return false
	}
	_, fixed := constantString(e.Scope.Pkg.Info, call.Args[0])
	return fixed
}

// ChangesFile reports whether e creates, writes or removes a file.
func ChangesFile(e *model.Event) bool {
	if call, ok := e.Node.(*ast.CallExpr); ok && IsFunc(e.Callee, "os", "OpenFile") && len(call.Args) == 3 {
		flags := e.Scope.Pkg.Info.Types[call.Args[1]].Value
		return flags == nil || constant.Sign(flags) != 0
	}
	return IsFunc(e.Callee, "io/ioutil", "WriteFile") ||
		IsFunc(e.Callee, "os", "Chmod", "Create", "Mkdir", "MkdirAll", "Remove", "RemoveAll", "Rename", "Truncate", "WriteFile") && e.Callee.Signature().Recv() == nil
}

// ReadsFile reports whether fn reads a file or a directory.
func ReadsFile(fn *types.Func) bool {
	return IsFunc(fn, "io/ioutil", "ReadDir", "ReadFile") || IsFunc(fn, "os", "Lstat", "Open", "OpenFile", "ReadDir", "ReadFile", "Stat") ||
		model.IsAssertion(fn) && strings.Contains(fn.Name(), "Exists")
}

// UsesDirectory reports whether what fn does may depend on the working directory.
func UsesDirectory(fn *types.Func) bool {
	return ReadsFile(fn) || fn.Signature().Recv() == nil && slices.Contains([]string{"os", "os/exec", "io/ioutil", "path/filepath"}, model.PathOf(fn))
}

// MakesTemp reports whether fn makes a temporary file or directory.
func MakesTemp(fn *types.Func) bool {
	return fn != nil && slices.Contains([]string{"TempDir", "TempFile", "MkdirTemp", "CreateTemp"}, fn.Name()) && fn.FullName() != "os.TempDir"
}
