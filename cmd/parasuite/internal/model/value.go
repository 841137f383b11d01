package model

import (
	"go/ast"
	"go/types"
)

// A value is what the walker knows about an expression.
type value struct {
	on        Target
	instance  *Instance
	viaParent bool
	holder    types.Type // for OnSuite, the struct that holds the methods

	// For a place in a variable, or reached through one:
	variable *types.Var
	node     ast.Expr // the expression that names the variable
	partial  bool     // it is a part of the variable
	indirect bool     // it is memory that the variable refers to, and the variable has been read
}

// isPlace reports whether v is a variable, or is reached through one.
func (v value) isPlace() bool { return OnField <= v.on && v.on <= OnPackage }

// isTest reports whether a function that is given v can act for the test.
func (v value) isTest() bool {
	return v.on >= OnSuite || v.on == OnGlobals && v.variable == nil
}

// A binding is a list of the local variables whose values are known.
type binding struct {
	variable *types.Var
	value    value
	next     *binding
}

func (w *walker) bind(v *types.Var, val value) {
	if v != nil && (val.on == OnSuite || val.on != OnNothing && IsReference(v.Type())) {
		w.env = &binding{v, val, w.env}
	}
}

func (w *walker) bindAll(params []*types.Var, args []value) {
	for i := range min(len(params), len(args)) {
		w.bind(params[i], args[i])
	}
}

func (w *walker) lookup(v *types.Var) value {
	for b := w.env; b != nil; b = b.next {
		if b.variable == v {
			return b.value
		}
	}
	return value{}
}
