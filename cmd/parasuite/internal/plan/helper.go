package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A Helper is a function's parameter that is testify's Suite or a pointer to
// it, and becomes the library's.
type Helper struct {
	Type ast.Expr

	fn    *model.Func
	index int
}

// planHelper plans for the ith parameter of fn, which is given arg.
func (p coreUses) planHelper(f *Family, fn *model.Func, i int, arg model.Mention) *Reason {
	typ, param := nthParam(fn, i)
	helper, name := Helper{typ, fn, i}, fn.Decl.Name
	if typ == nil || slices.Contains(f.Helpers, helper) {
		return nil
	}
	if roots := f.Roots(); len(roots) > 1 || roots[0].Pkg != fn.Pkg || roots[0].Spec.TypeParams != nil || roots[0].isLocal() {
		if reason := f.needsBasic(arg.Expr, "is no type that "+name.Name+" could name", "make it take a *testing.T"); reason != nil {
			return reason
		}
	}
	if pos := p.unloaded[name.Pos()]; pos.IsValid() {
		return p.leftOut(pos, name.Name+", which must take the library's "+f.core()+",")
	}
	f.Helpers = append(f.Helpers, helper)
	if reason := firstReason(p.usesOf(fn, param), func(m model.Mention) *Reason { return p.followCore(f, m) }); reason != nil {
		return reason
	}
	return p.checkEditable(typ.Pos())
}

// nthParam returns the type of the ith parameter of fn as it is written, and its
// variable if it has a name.
func nthParam(fn *model.Func, i int) (ast.Expr, types.Object) {
	for _, field := range fn.Decl.Type.Params.List {
		switch n := max(len(field.Names), 1); {
		case i >= n:
			i -= n
		case len(field.Names) == 0:
			return field.Type, nil
		default:
			return field.Type, fn.Pkg.Info.Defs[field.Names[i]]
		}
	}
	return nil, nil
}

// usesOf returns the mentions of a parameter of fn.
func (p coreUses) usesOf(fn *model.Func, param types.Object) (uses []model.Mention) {
	ast.PreorderStack(fn.Decl, []ast.Node{p.ws.File(fn.Decl.Pos()).Syntax}, func(node ast.Node, stack []ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && param != nil && fn.Pkg.Info.Uses[id] == param {
			uses = append(uses, model.Mention{Expr: id, Pkg: fn.Pkg, Stack: slices.Clone(stack)})
		}
		return true
	})
	return uses
}

// tieHelpers lets a family move only with all the others that call its helpers,
// and only if they then embed the same type.
func (p coreUses) tieHelpers(families []*Family) {
	passedBy := map[ast.Expr]*Family{}
	for _, f := range families {
		for _, m := range f.Cores {
			passedBy[m.Expr] = f
		}
	}
	for _, f := range families {
		for _, h := range f.Helpers {
			for _, ref := range p.References(h.fn) {
				other := passedBy[h.argument(ref)]
				if other != f && (other == nil || !other.Basic() || !f.Basic()) {
					other = nil
				}
				f.needs = append(f.needs, need{family: other, reason: because(ref.Expr.Pos(),
					"%s must take the library's %s, but is also used here, for a suite that will not have that type; make it take a *testing.T", h.fn.Decl.Name, f.core())})
			}
		}
	}
}

// argument returns what the parameter is given at a reference to its function, or nil.
func (h Helper) argument(ref model.Mention) ast.Expr {
	if call := ref.Call(); call != nil && h.index < len(call.Args) {
		return call.Args[h.index]
	}
	return nil
}
