package checks

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/edit"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// useOwnInstance makes e, one of the findings in its subtest, go through the
// parameter of the callback.
func (p *pass) useOwnInstance(e *model.Event, findings []*model.Event) fix {
	outer := p.outerName(e)
	if outer == nil {
		return nil
	}
	const title = "Use the subtest's own instance"
	lit := e.Test.Callback()
	switch own := p.signature(lit).Params().At(0); {
	case p.lookup(own.Name(), outer.Pos()) == own:
		return newFix(title, replace(outer, own.Name()))
	case own.Name() != "" && own.Name() != "_":
		return nil
	case p.mayHide(findings, p.variable(outer)):
		return newFix(title, nameParameter(lit, outer.Name)...)
	case p.lookup("sub", outer.Pos()) == nil && !p.declares(lit.Body, "sub"):
		return newFix(title, append(nameParameter(lit, "sub"), replace(outer, "sub"))...)
	}
	return nil
}

// outerName returns the name of the outer instance in the site of e. It is nil
// unless the subtest's own instance can stand in for it.
func (p *pass) outerName(e *model.Event) *ast.Ident {
	lit, site := e.Test.Callback(), e.Site()
	if lit == nil || !model.Contains(lit, site) || dependsOnOuter(e) {
		return nil
	}
	for _, operand := range operands(site) {
		// Another kind of variable might be left without a use.
		v := p.variable(chainRoot(operand))
		if v != nil && v.Pos() < lit.Pos() && (v.Kind() == types.RecvVar || v.Kind() == types.ParamVar) &&
			types.Identical(v.Type(), p.signature(lit).Params().At(0).Type()) {
			return chainRoot(operand).(*ast.Ident)
		}
	}
	return nil
}

// operands returns the receiver and the first argument of a call, where it has them.
func operands(node ast.Node) (list []ast.Expr) {
	if x := model.Receiver(node); x != nil {
		list = append(list, x)
	}
	if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 0 {
		list = append(list, call.Args[0])
	}
	return list
}

// chainRoot returns s if e is s, s.T(), s.Assert() or s.Require().
func chainRoot(e ast.Expr) ast.Expr {
	if x := model.Receiver(e); x != nil && slices.Contains([]string{"T", "Assert", "Require"}, e.(*ast.CallExpr).Fun.(*ast.SelectorExpr).Sel.Name) {
		return x
	}
	return e
}

// dependsOnOuter reports whether the site of e would do more on the subtest's
// own instance than report to another test.
func dependsOnOuter(e *model.Event) bool {
	if e.Helper() == nil && effectOf(e) != nests {
		return false
	}
	return slices.ContainsFunc(e.Test.AllEvents(), func(other *model.Event) bool {
		if other.Test != e.Test {
			// A subtest that the site starts would get another parent.
			return other.ViaParent
		}
		return other.Helper() != nil && other.Site() == e.Site() && isTiedToInstance(other)
	})
}

// isTiedToInstance reports whether e uses the fields of its instance, or
// something that lasts as long as its test.
func isTiedToInstance(e *model.Event) bool {
	switch name := e.LibraryMethod(model.OnSuite, model.OnT); {
	case e.On == model.OnField, e.Op == model.Escape, e.ViaParent:
		return true
	case e.Op == model.Hand:
		return e.On == model.OnT && !model.IsAssertion(e.Callee)
	default:
		return effectOf(e) == "" && !slices.Contains([]string{"", "T", "G", "Assert", "Require", "Helper"}, name)
	}
}

// mayHide reports whether a parameter of the callback of findings may take the
// name of v: they are all that it does with v, and their fixes need no other name.
func (p *pass) mayHide(findings []*model.Event, v *types.Var) bool {
	lit, fixed := findings[0].Test.Callback(), map[*ast.Ident]bool{}
	for _, e := range findings {
		id := p.outerName(e)
		if id != nil && p.variable(id) != v {
			return false
		}
		fixed[id] = true
	}
	return !p.declares(lit.Body, v.Name()) && !model.Has(lit, func(id *ast.Ident) bool { return p.variable(id) == v && !fixed[id] })
}

// nameParameter names the first parameter of lit. A row's second one must then have a name too.
func nameParameter(lit *ast.FuncLit, name string) []analysis.TextEdit {
	params := lit.Type.Params.List
	edits := []analysis.TextEdit{{Pos: params[0].Pos(), End: params[0].Type.Pos(), NewText: []byte(name + " ")}}
	if len(params[0].Names) > 0 {
		edits[0] = replace(params[0].Names[0], name)
	} else if len(params) > 1 {
		edits = append(edits, analysis.TextEdit{Pos: params[1].Pos(), End: params[1].Pos(), NewText: []byte("_ ")})
	}
	return edits
}

// useOwnT makes e, which stops a plain subtest's parent, use the parameter of the callback.
func (p *pass) useOwnT(e *model.Event) fix {
	lit := e.Test.Callback()
	if lit == nil || e.Site() != e.Node || e.Operand() == nil {
		return nil
	}
	outer, t := e.Operand(), p.signature(lit).Params().At(0)
	if v := p.variable(chainRoot(outer)); v == nil || v.Kind() == types.LocalVar || p.lookup(t.Name(), outer.Pos()) != t {
		return nil
	}
	if e.On == model.OnAssertions {
		return p.useNewAssertions(outer, t.Name())
	}
	return newFix("Use the subtest's own T", replace(outer, t.Name()))
}

// useNewAssertions replaces outer with require.New(t), and imports that package if need be.
func (p *pass) useNewAssertions(outer ast.Expr, t string) fix {
	const title = "Use assertions on the subtest's own T"
	file := p.file(outer)
	for _, name := range p.scope(file.Package).Names() {
		if pkg, ok := p.lookup(name, outer.Pos()).(*types.PkgName); ok && pkg.Imported().Path() == model.RequirePath {
			return newFix(title, replace(outer, name+".New("+t+")"))
		}
	}
	if p.lookup("require", outer.Pos()) != nil {
		return nil
	}
	return newFix(title, append(edit.AddImports(p.Fset, file, strconv.Quote(model.RequirePath)), replace(outer, "require.New("+t+")"))...)
}
