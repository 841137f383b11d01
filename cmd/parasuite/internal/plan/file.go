package plan

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// files is all the files that are not in a test's temporary directory.
var files = resource{name: "files"}

func writesFixedPath(e *model.Event, call *ast.CallExpr) bool {
	if !changesFile(e) {
		return false
	}
	_, fixed := constantString(e.Scope.Pkg.Info, call.Args[0])
	return fixed
}

func changesFile(e *model.Event) bool {
	if call, ok := e.Node.(*ast.CallExpr); ok && isFunc(e.Callee, "os", "OpenFile") && len(call.Args) == 3 {
		flags := e.Scope.Pkg.Info.Types[call.Args[1]].Value
		return flags == nil || constant.Sign(flags) != 0
	}
	return isFunc(e.Callee, "io/ioutil", "WriteFile") ||
		isFunc(e.Callee, "os", "Chmod", "Create", "Mkdir", "MkdirAll", "Remove", "RemoveAll", "Rename", "Truncate", "WriteFile") && e.Callee.Signature().Recv() == nil
}

func readsFile(fn *types.Func) bool {
	return isFunc(fn, "io/ioutil", "ReadDir", "ReadFile") || isFunc(fn, "os", "Lstat", "Open", "OpenFile", "ReadDir", "ReadFile", "Stat") ||
		model.IsAssertion(fn) && strings.Contains(fn.Name(), "Exists")
}

// usesDirectory reports whether what fn does may depend on the working directory.
func usesDirectory(fn *types.Func) bool {
	return readsFile(fn) || fn.Signature().Recv() == nil && slices.Contains([]string{"os", "os/exec", "io/ioutil", "path/filepath"}, model.PathOf(fn))
}

func makesTemp(fn *types.Func) bool {
	return fn != nil && slices.Contains([]string{"TempDir", "TempFile", "MkdirTemp", "CreateTemp"}, fn.Name()) && fn.FullName() != "os.TempDir"
}
