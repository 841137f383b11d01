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

// noteWrite notes that call changes the file at path. In the code under test, only
// a constant counts as a fixed path; in test code, so does one that begins with a constant.
func (r *reader) noteWrite(call *ast.CallExpr, path ast.Expr) {
	e := &Effect{Kind: WriteFile, Target: r.Files(), site: r.at(call)}
	start := r.startOfPath(path, map[*types.Var]bool{})
	if _, fixed := constantString(r.info, start); fixed && (r.in.isTest || start == path) {
		e.Kind = WriteFixedFile
	} else if v := lastVar(r.info, start); v != nil && v.IsField() {
		e.Dir = r.Variable(v)
	}
	r.in.effects = append(r.in.effects, e)
	r.notePathParam(start)
}

// notePathParam notes that the function writes below the path start, if that is one of its parameters.
func (r *reader) notePathParam(start ast.Expr) {
	if v := lastVar(r.info, start); v != nil && r.in.fn != nil && r.mode&optional == 0 {
		if i := slices.Index(slices.Collect(r.in.fn.Signature().Params().Variables()), v); i >= 0 && !slices.Contains(r.in.writesTo, i) {
			r.in.writesTo = append(r.in.writesTo, i)
		}
	}
}

// notePaths looks at the paths that call passes to b, and that b writes to.
func (r *reader) notePaths(call *ast.CallExpr, b *Body) {
	if !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return hasKind[*types.Basic](r.info.TypeOf(arg)) }) {
		return
	}
	r.summarise(b)
	for _, i := range b.writesTo {
		if i < len(call.Args) && r.in.isTest {
			r.noteWrite(call, call.Args[i])
		} else if i < len(call.Args) {
			r.notePathParam(r.startOfPath(call.Args[i], map[*types.Var]bool{}))
		}
	}
}

// startOfPath returns dir in dir + name or filepath.Join(dir, name), also by way
// of a local variable that is assigned once.
func (r *reader) startOfPath(path ast.Expr, seen map[*types.Var]bool) ast.Expr {
	switch e := ast.Unparen(path).(type) {
	case *ast.BinaryExpr:
		if e.Op == token.ADD && r.info.Types[e].Value == nil {
			return r.startOfPath(e.X, seen)
		}
	case *ast.CallExpr:
		if fn := model.Callee(r.info, e); len(e.Args) > 0 && (IsFunc(fn, "path/filepath", "Join") || IsFunc(fn, "path", "Join")) {
			return r.startOfPath(e.Args[0], seen)
		}
	case *ast.Ident:
		if v := Variable(r.info, e); v != nil && v.Kind() == types.LocalVar && !seen[v] {
			if all := r.Assignments(r.in.pkg, v); len(all) == 1 && all[0].Value != nil {
				seen[v] = true
				return r.startOfPath(all[0].Value, seen)
			}
		}
	}
	return path
}

// ReadsFile reports whether fn reads a file or a directory.
func ReadsFile(fn *types.Func) bool {
	return IsFunc(fn, "io/ioutil", "ReadDir", "ReadFile") || IsFunc(fn, "os", "Lstat", "Open", "OpenFile", "ReadDir", "ReadFile", "Stat") ||
		model.IsAssertion(fn) && strings.Contains(fn.Name(), "Exists")
}
