package model

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
)

// Options is what a suite's SuiteOptions method returns.
type Options struct {
	Method *Method // nil if the suite has none
	// Known reports whether the values below can be trusted: there is no
	// method, or it only returns a literal in which they are constants.
	Known   bool
	Literal *ast.CompositeLit // that literal

	Parallel      bool
	Isolate       bool
	Ordered       bool
	Inherit       bool
	TearDownFirst bool
	Synctest      bool
	Serial        []string
}

// Options reads the options of s.
func (p *Program) Options(s *Suite) Options {
	opts := Options{Method: p.Method(s, "SuiteOptions")}
	if opts.Method == nil {
		return Options{Known: true}
	}
	if opts.Literal = returnedLiteral(opts.Method.Func); opts.Literal == nil {
		return opts
	}
	opts.Known = true
	for _, elt := range opts.Literal.Elts {
		opts.Known = opts.set(opts.Method.Func.Pkg.Info, elt) && opts.Known
	}
	return opts
}

// IsParallel reports whether the options make the named test parallel.
func (o Options) IsParallel(test string) bool {
	return o.Known && o.Parallel && !slices.Contains(o.Serial, test)
}

// Element returns the element of the literal that sets the named option, or nil.
func (o Options) Element(name string) *ast.KeyValueExpr {
	if o.Literal == nil {
		return nil
	}
	for _, elt := range o.Literal.Elts {
		if kv, ok := elt.(*ast.KeyValueExpr); ok && types.ExprString(kv.Key) == name {
			return kv
		}
	}
	return nil
}

func returnedLiteral(fn *Func) *ast.CompositeLit {
	if fn == nil || len(fn.Decl.Body.List) != 1 {
		return nil
	}
	ret, ok := fn.Decl.Body.List[0].(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 1 {
		return nil
	}
	lit, _ := ret.Results[0].(*ast.CompositeLit)
	return lit
}

// set takes one element of the literal, and reports whether it could be read.
func (o *Options) set(info *types.Info, elt ast.Expr) bool {
	kv, ok := elt.(*ast.KeyValueExpr)
	if !ok {
		return false
	}
	switch types.ExprString(kv.Key) {
	case "Parallel":
		o.Parallel, ok = constantBool(info, kv.Value)
	case "Isolate":
		o.Isolate, ok = constantBool(info, kv.Value)
	case "Ordered":
		o.Ordered, ok = constantBool(info, kv.Value)
	case "TearDownFirst":
		o.TearDownFirst, ok = constantBool(info, kv.Value)
	case "Synctest":
		o.Synctest, ok = constantBool(info, kv.Value)
	case "Inherit":
		o.Inherit, ok = constantBool(info, kv.Value)
	case "Serial":
		o.Serial, ok = constantStringsOrNil(info, kv.Value)
	}
	return ok
}

func constantBool(info *types.Info, e ast.Expr) (b, ok bool) {
	v := info.Types[e].Value
	return v != nil && constant.BoolVal(v), v != nil
}

func constantStringsOrNil(info *types.Info, e ast.Expr) (list []string, ok bool) {
	list, ok = ConstantStrings(info, e)
	return list, ok || info.Types[e].IsNil()
}

// ConstantStrings returns the elements of e, if that is a literal list of constant strings.
func ConstantStrings(info *types.Info, e ast.Expr) (list []string, ok bool) {
	lit, ok := e.(*ast.CompositeLit)
	if !ok {
		return nil, false
	}
	for _, elt := range lit.Elts {
		v := info.Types[elt].Value
		if v == nil {
			return nil, false
		}
		list = append(list, constant.StringVal(v))
	}
	return list, true
}
