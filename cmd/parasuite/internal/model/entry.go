package model

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// An Entry is a call of a library's Run function.
type Entry struct {
	Call    *ast.CallExpr
	Library Library
	Suite   *Suite   // nil if the type of the value is not a named suite
	Value   ast.Expr // the value passed, or nil
	Pkg     *Package
	Stack   []ast.Node // the nodes around Call, from the file inwards
}

func (p *Program) indexEntries(pkg *Package, file *ast.File) {
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok {
			if fn := Callee(pkg.Info, call); isLibraryFunc(fn, "Run") {
				p.addEntry(&Entry{Call: call, Library: LibraryOf(fn), Pkg: pkg, Stack: slices.Clone(stack)})
			}
		}
		return true
	})
}

func (p *Program) addEntry(e *Entry) {
	if len(e.Call.Args) > 1 {
		e.Value = e.Call.Args[1]
	}
	p.Entries = append(p.Entries, e)
	if e.Suite = p.SuiteOf(e.valueType()); e.Suite != nil {
		e.Suite.Entries = append(e.Suite.Entries, e)
	}
}

func (e *Entry) valueType() types.Type {
	if e.Library == Testify {
		return e.Pkg.Info.TypeOf(e.Value)
	}
	// The last parameter is ...*T, whether T was inferred or given.
	initial := e.Pkg.Info.TypeOf(e.Call.Fun).(*types.Signature).Params().At(1)
	return initial.Type().(*types.Slice).Elem()
}

// Callee returns the function or method, perhaps of an interface, that call
// names. It is nil for a conversion, a built-in or a function value.
func Callee(info *types.Info, call *ast.CallExpr) *types.Func {
	fn, _ := typeutil.Callee(info, call).(*types.Func)
	return fn
}

func isLibraryFunc(fn *types.Func, name string) bool {
	return fn != nil && fn.Name() == name && fn.Signature().Recv() == nil && LibraryOf(fn) != ""
}
