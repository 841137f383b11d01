package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// options is what a function that returns suite.Options is seen to return. It goes
// from package to package in an [outline], so its fields are exported.
type options struct {
	Opaque bool     // the function cannot be read, and may set any option
	Set    []string // the names of the options that are sure not to be zero
	Unsure []string // those of the options whose value is computed
	Serial []string
}

func (o options) has(name string) bool { return slices.Contains(o.Set, name) }

func (o options) mayHave(name string) bool {
	return o.Opaque || o.has(name) || slices.Contains(o.Unsure, name)
}

// forModel returns the options with which to trace s.
func (o options) forModel(prog *model.Program, s *model.Suite) model.Options {
	opts := model.Options{
		Method: prog.Method(s, "SuiteOptions"), Parallel: o.has("Parallel"), Inherit: o.has("Inherit"), Serial: o.Serial,
		Known: !slices.ContainsFunc([]string{"Inherit", "Isolate", "Ordered", "Parallel", "Serial"}, func(name string) bool {
			return o.mayHave(name) && !o.has(name)
		}),
	}
	if o.has("Ordered") { // Parallel does nothing on a method, just as if all were listed in Serial.
		opts.Serial = nil
		for _, m := range prog.Tests(s) {
			opts.Serial = append(opts.Serial, m.Obj.Name())
		}
	}
	return opts
}

// optionsOf returns the options of s.
func (x *source) optionsOf(s *model.Suite) options {
	if m := x.prog.Method(s, "SuiteOptions"); m != nil {
		return x.optionsFrom(m.Obj, nil)
	}
	return options{}
}

// optionsFrom reads fn, which callers lead to. It understands a function that returns
// a literal or another such function's result, and may first set some fields of that.
func (x *source) optionsFrom(fn *types.Func, callers []*model.Func) options {
	src := x.prog.Func(fn)
	if src == nil {
		if known := x.outlineOf(fn).Options; known != nil {
			return *known
		}
	} else if !slices.Contains(callers, src) {
		return x.optionsIn(src.Decl.Body.List, append(callers, src))
	}
	return options{Opaque: true}
}

func (x *source) optionsIn(body []ast.Stmt, callers []*model.Func) options {
	var opts options
	var holder *types.Var // the variable that has opts
	for _, stmt := range body {
		if ret, ok := stmt.(*ast.ReturnStmt); ok && len(ret.Results) == 1 {
			if holder != nil && x.variable(ret.Results[0]) == holder {
				return opts
			}
			return x.optionsValue(ret.Results[0], callers)
		}
		assign, ok := stmt.(*ast.AssignStmt)
		if !ok || len(assign.Lhs) != 1 {
			break
		}
		if field, ok := assign.Lhs[0].(*ast.SelectorExpr); ok && holder != nil && x.variable(field.X) == holder {
			opts.set(x.pkg.Info, field.Sel.Name, assign.Rhs[0])
		} else if v := x.variable(assign.Lhs[0]); holder == nil && v != nil && isOptions(v.Type()) {
			holder, opts = v, x.optionsValue(assign.Rhs[0], callers)
		} else {
			break
		}
	}
	return options{Opaque: true}
}

func (x *source) optionsValue(e ast.Expr, callers []*model.Func) (opts options) {
	switch e := e.(type) {
	case *ast.CompositeLit:
		for field, elt := range model.Elements(x.pkg.Info, e) {
			opts.set(x.pkg.Info, field.Name(), model.ValueOf(elt))
		}
		return opts
	case *ast.CallExpr:
		if fn := model.Callee(x.pkg.Info, e); fn != nil {
			return x.optionsFrom(fn, callers)
		}
	}
	return options{Opaque: true}
}

func (o *options) set(info *types.Info, name string, value ast.Expr) {
	sure := info.Types[value].Value != nil
	if name == "Serial" {
		o.Serial, sure = model.ConstantStrings(info, value)
	}
	o.Set, o.Unsure = without(o.Set, name), without(o.Unsure, name)
	switch {
	case isZero(info, value):
	case sure:
		o.Set = append(o.Set, name)
	default:
		o.Unsure = append(o.Unsure, name)
	}
}

// without returns a copy of names that lacks some of them.
func without(names []string, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(unwanted, name) })
}

func isOptions(t types.Type) bool { return model.IsNamed(t, string(model.Parasuite), "Options") }

func returnsOptions(fn *types.Func) bool {
	results := fn.Signature().Results()
	return results.Len() == 1 && isOptions(results.At(0).Type())
}

// mayHave reports whether r may run with the named option. A suite that only other
// packages can run may be embedded there beside any.
func (p *pass) mayHave(r *model.Run, option string) bool {
	return p.options[r].mayHave(option) || len(r.Suite.Entries) == 0 && !p.isInTestFile(r.Suite.Obj.Pos())
}
