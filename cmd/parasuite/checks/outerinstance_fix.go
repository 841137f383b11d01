package checks

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// useOwnInstance makes s, one of the findings in its subtest, go through the
// parameter of the callback.
func (p *pass) useOwnInstance(r *run, s *step, findings []*step) fix {
	outer := p.outerName(r, s)
	if outer == nil {
		return nil
	}
	const title = "Use the subtest's own instance"
	lit := s.test.callback()
	switch own := p.signature(lit).Params().At(0); {
	case p.lookup(own.Name(), outer.Pos()) == own:
		return newFix(title, replace(outer, own.Name()))
	case own.Name() != "" && own.Name() != "_":
		return nil
	case p.mayHide(r, findings, p.variable(outer)):
		return newFix(title, nameParameter(lit, outer.Name))
	case p.lookup("sub", outer.Pos()) == nil && !p.declares(lit.Body, "sub"):
		return newFix(title, nameParameter(lit, "sub"), replace(outer, "sub"))
	}
	return nil
}

// outerName returns the name of the outer instance in the site of s. It is nil
// unless the subtest's own instance can stand in for it.
func (p *pass) outerName(r *run, s *step) *ast.Ident {
	lit, site := s.test.callback(), s.site()
	if lit == nil || !contains(lit, site) || dependsOnOuter(r, s) {
		return nil
	}
	for _, e := range operands(site) {
		// Another kind of variable might be left without a use.
		v := p.variable(chainRoot(e))
		if v != nil && v.Pos() < lit.Pos() && (v.Kind() == types.RecvVar || v.Kind() == types.ParamVar) &&
			types.Identical(v.Type(), p.signature(lit).Params().At(0).Type()) {
			return chainRoot(e).(*ast.Ident)
		}
	}
	return nil
}

// operands returns the receiver and the first argument of a call, where it has them.
func operands(node ast.Node) (list []ast.Expr) {
	if x := receiver(node); x != nil {
		list = append(list, x)
	}
	if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 0 {
		list = append(list, call.Args[0])
	}
	return list
}

// chainRoot returns s if e is s, s.T(), s.Assert() or s.Require().
func chainRoot(e ast.Expr) ast.Expr {
	if x := receiver(e); x != nil && slices.Contains([]string{"T", "Assert", "Require"}, e.(*ast.CallExpr).Fun.(*ast.SelectorExpr).Sel.Name) {
		return x
	}
	return e
}

// dependsOnOuter reports whether the site of s would do more on the subtest's
// own instance than report to another test.
func dependsOnOuter(r *run, s *step) bool {
	if s.helper() == nil && effectOf(s) != nests {
		return false
	}
	return slices.ContainsFunc(r.steps, func(other *step) bool {
		if other.test != s.test {
			// A subtest that the site starts would get another parent.
			return other.ViaParent && other.test.within(s.test)
		}
		return other.helper() != nil && other.site() == s.site() && isTiedToInstance(other)
	})
}

// isTiedToInstance reports whether s uses the fields of its instance, or
// something that lasts as long as its test.
func isTiedToInstance(s *step) bool {
	switch name := s.method(model.OnSuite, model.OnT); {
	case s.On == model.OnField, s.Op == model.Escape, s.ViaParent:
		return true
	case s.Op == model.Hand:
		return s.On == model.OnT && !model.IsAssertion(s.Callee)
	default:
		return effectOf(s) == "" && !slices.Contains([]string{"", "T", "G", "Assert", "Require", "Helper"}, name)
	}
}

// mayHide reports whether a parameter of the callback of findings may take the
// name of v: they are all that it does with v, and their fixes need no other name.
func (p *pass) mayHide(r *run, findings []*step, v *types.Var) bool {
	lit, fixed := findings[0].test.callback(), map[*ast.Ident]bool{}
	for _, s := range findings {
		id := p.outerName(r, s)
		if id != nil && p.variable(id) != v {
			return false
		}
		fixed[id] = true
	}
	return !p.declares(lit.Body, v.Name()) && !has(lit, func(id *ast.Ident) bool { return p.variable(id) == v && !fixed[id] })
}

func nameParameter(lit *ast.FuncLit, name string) analysis.TextEdit {
	param := lit.Type.Params.List[0]
	return analysis.TextEdit{Pos: param.Pos(), End: param.Type.Pos(), NewText: []byte(name + " ")}
}

// useOwnT makes s, which stops a plain subtest's parent, use the parameter of the callback.
func (p *pass) useOwnT(s *step) fix {
	lit := s.test.callback()
	if lit == nil || s.site() != s.Node || s.operand() == nil {
		return nil
	}
	outer, t := s.operand(), p.signature(lit).Params().At(0)
	if v := p.variable(chainRoot(outer)); v == nil || v.Kind() == types.LocalVar || p.lookup(t.Name(), outer.Pos()) != t {
		return nil
	}
	if s.On == model.OnAssertions {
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
	return newFix(title, p.addImport(file, model.RequirePath), replace(outer, "require.New("+t+")"))
}

// addImport adds path to the first list of imports in file that has a line for
// each, or else in a declaration of its own.
func (p *pass) addImport(file *ast.File, path string) analysis.TextEdit {
	pos, text := file.Name.End(), "\nimport "+strconv.Quote(path)
	for _, decl := range file.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT || len(decl.Specs) == 0 {
			break
		}
		if decl.Rparen.IsValid() && p.line(decl.Specs[len(decl.Specs)-1].End()) < p.line(decl.Rparen) {
			pos, text = decl.Rparen, strconv.Quote(path)+"\n"
			break
		}
		pos = decl.End()
	}
	return analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(text)}
}
