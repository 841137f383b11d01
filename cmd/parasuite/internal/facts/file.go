package facts

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// changesFile reports whether call, a call of fn, creates, writes or removes a file.
func changesFile(info *types.Info, fn *types.Func, call *ast.CallExpr) bool {
	if IsFunc(fn, "os", "OpenFile") && len(call.Args) == 3 {
		flags := info.Types[call.Args[1]].Value
		return flags == nil || constant.Sign(flags) != 0
	}
	return IsFunc(fn, "io/ioutil", "WriteFile") ||
		IsFunc(fn, "os", "Chmod", "Create", "Mkdir", "MkdirAll", "Remove", "RemoveAll", "Rename", "Truncate", "WriteFile") && fn.Signature().Recv() == nil
}

// kindOfWrite tells a fixed path from one that may be in a temporary directory.
// In the code under test, only a constant counts as fixed.
func (r *reader) kindOfWrite(call *ast.CallExpr) Kind {
	if len(call.Args) == 0 {
		return WriteFile
	}
	path := call.Args[0]
	if r.in.isTest {
		path = r.startOfPath(path)
	}
	if _, fixed := constantString(r.info, path); fixed {
		return WriteFixedFile
	}
	return WriteFile
}

// startOfPath returns dir in dir + name or filepath.Join(dir, name).
func (r *reader) startOfPath(path ast.Expr) ast.Expr {
	switch e := ast.Unparen(path).(type) {
	case *ast.BinaryExpr:
		if e.Op == token.ADD {
			return r.startOfPath(e.X)
		}
	case *ast.CallExpr:
		if fn := model.Callee(r.info, e); len(e.Args) > 0 && (IsFunc(fn, "path/filepath", "Join") || IsFunc(fn, "path", "Join")) {
			return r.startOfPath(e.Args[0])
		}
	}
	return path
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
