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
	case p.isUsedOnlyBy(r, findings, p.variable(outer)):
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
	if lit == nil || !contains(lit, site) || site != s.Node && needsFieldsOfOuter(r, s) {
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

// needsFieldsOfOuter reports whether the helper that s is in uses fields that
// would differ on the subtest's own instance.
func needsFieldsOfOuter(r *run, s *step) bool {
	return slices.ContainsFunc(r.steps, func(other *step) bool {
		isInherited := other.Op == model.Read && r.options.Known && r.options.Inherit
		usesFields := other.On == model.OnField && !isInherited || other.Op == model.Escape || other.ViaParent
		return other.test == s.test && usesFields && other.site() == s.site() && other.site() != other.Node
	})
}

// isUsedOnlyBy reports whether findings are all that their callback does with
// v, so that a parameter of the same name may hide it.
func (p *pass) isUsedOnlyBy(r *run, findings []*step, v *types.Var) bool {
	lit := findings[0].test.callback()
	for id := range all[*ast.Ident](lit) {
		if p.variable(id) == v && !slices.ContainsFunc(findings, func(s *step) bool { return p.outerName(r, s) == id }) {
			return false
		}
	}
	return !p.declares(lit.Body, v.Name())
}

func nameParameter(lit *ast.FuncLit, name string) analysis.TextEdit {
	param := lit.Type.Params.List[0]
	return analysis.TextEdit{Pos: param.Pos(), End: param.Type.Pos(), NewText: []byte(name + " ")}
}

// useOwnT makes s, which stops a plain subtest's parent, use the parameter of the callback.
func (p *pass) useOwnT(s *step) fix {
	lit := s.test.callback()
	if lit == nil || s.site() != s.Node || len(operands(s.Node)) == 0 {
		return nil
	}
	outer, t := operands(s.Node)[0], p.signature(lit).Params().At(0)
	if s.Op == model.Hand {
		outer = s.Value
	}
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
		if pkg, ok := p.lookup(name, outer.Pos()).(*types.PkgName); ok && pkg.Imported().Path() == requirePath {
			return newFix(title, replace(outer, name+".New("+t+")"))
		}
	}
	if p.lookup("require", outer.Pos()) != nil {
		return nil
	}
	return newFix(title, addImport(file, requirePath), replace(outer, "require.New("+t+")"))
}

// addImport adds path to the first import declaration of file. A file with a
// plain subtest has one, for package testing.
func addImport(file *ast.File, path string) analysis.TextEdit {
	decl := file.Decls[0].(*ast.GenDecl)
	pos, text := decl.End(), "\nimport "+strconv.Quote(path)
	if decl.Rparen != token.NoPos {
		pos, text = decl.Rparen, strconv.Quote(path)+"\n"
	}
	return analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(text)}
}
