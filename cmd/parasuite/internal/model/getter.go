package model

import (
	"go/ast"
	"go/types"
)

// gotten returns the value of a call of fn, if fn ends by returning a reference
// that it keeps in a package variable or in its receiver.
func (w *walker) gotten(call *ast.CallExpr, fn *Func, recv value) value {
	switch v := returnedVar(fn); {
	case v == nil:
	case isPackageVar(v):
		return value{on: OnPackage, variable: w.Var(v), node: call, indirect: true}
	case v.Kind() == types.RecvVar && recv.isPlace():
		return recv
	}
	return value{}
}

// returnedVar returns the variable that holds fn's one result, if that is a
// reference.
func returnedVar(fn *Func) *types.Var {
	list := fn.Decl.Body.List
	if len(list) == 0 {
		return nil
	}
	ret, ok := list[len(list)-1].(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 1 || !IsReference(fn.Pkg.Info.TypeOf(ret.Results[0])) {
		return nil
	}
	return RootVar(fn.Pkg.Info, ret.Results[0])
}
