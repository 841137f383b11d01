package checks

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// cursor finds a node of the package. It looks in one declaration only, since
// FindNode takes time in proportion to the code that it searches.
func (p *pass) cursor(node ast.Node) inspector.Cursor {
	found, _ := p.declAround(node).FindNode(node)
	return found
}

// declAround returns the top-level declaration that holds node.
func (p *pass) declAround(node ast.Node) inspector.Cursor {
	if p.decls == nil {
		for file := range p.root.Children() {
			p.decls = slices.AppendSeq(p.decls, file.Children())
		}
		slices.SortFunc(p.decls, func(a, b inspector.Cursor) int { return cmp.Compare(a.Node().Pos(), b.Node().Pos()) })
	}
	return p.decls[sort.Search(len(p.decls), func(i int) bool { return node.Pos() < p.decls[i].Node().End() })]
}

func (p *pass) file(node ast.Node) (file *ast.File) {
	for c := range p.cursor(node).Enclosing((*ast.File)(nil)) {
		file = c.Node().(*ast.File)
	}
	return file
}

// function returns the innermost function declaration or literal around c.
func function(c inspector.Cursor) inspector.Cursor {
	for fn := range c.Parent().Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		return fn
	}
	return c
}

func (p *pass) signature(fn ast.Node) *types.Signature {
	if decl, ok := fn.(*ast.FuncDecl); ok {
		return p.TypesInfo.TypeOf(decl.Name).(*types.Signature)
	}
	return p.TypesInfo.TypeOf(fn.(*ast.FuncLit)).(*types.Signature)
}

func (p *pass) isInTestFile(pos token.Pos) bool {
	return strings.HasSuffix(p.Fset.File(pos).Name(), "_test.go")
}

// line returns the line of pos, whatever a //line directive says.
func (p *pass) line(pos token.Pos) int { return p.Fset.PositionFor(pos, false).Line }

func (p *pass) scope(pos token.Pos) *types.Scope { return p.Pkg.Scope().Innermost(pos) }

// declares reports whether block itself declares name, anywhere in it.
func (p *pass) declares(block *ast.BlockStmt, name string) bool {
	return p.scope(block.Lbrace).Lookup(name) != nil
}

// lookup returns what name would mean at pos, or nil.
func (p *pass) lookup(name string, pos token.Pos) types.Object {
	_, obj := p.scope(pos).LookupParent(name, pos)
	return obj
}

// isAssigned reports whether the code within a node may give v a new value.
func (p *pass) isAssigned(v *types.Var, within ast.Node) bool {
	return p.facts.IsReassigned(p.pkg, v, within)
}

// isRebound reports whether e starts with a local variable that is assigned
// again, and so may no longer be what the trace takes it for.
func (p *pass) isRebound(e ast.Expr) bool {
	if v := model.RootVar(p.TypesInfo, e); v != nil && v.Kind() != types.PackageVar {
		return p.isAssigned(v, p.declAround(e).Node())
	}
	return false
}

// initialValue returns the one value of e, if that is a local variable that never
// gets another, and otherwise e.
func (p *pass) initialValue(e ast.Expr) ast.Expr {
	if v := p.variable(e); v != nil && v.Kind() == types.LocalVar {
		if all := p.facts.Assignments(p.pkg, v); len(all) == 1 && all[0].Value != nil {
			return all[0].Value
		}
	}
	return e
}

// instanceOf returns s if node is a call s.T().M(…) on a suite, or else nil.
func (p *pass) instanceOf(node ast.Node) ast.Expr {
	if call, ok := model.Receiver(node).(*ast.CallExpr); ok {
		if fn := model.Callee(p.TypesInfo, call); fn != nil && fn.Name() == "T" && model.IsLibrary(fn) {
			return model.Receiver(call)
		}
	}
	return nil
}

// hasLibraryMethod reports whether the named method of t is the library's or
// testing.T's, and not one that a suite declares or embeds beside it.
func (p *pass) hasLibraryMethod(t types.Type, name string) bool {
	return model.IsLibrary(p.prog.Member(t, p.Pkg, name))
}

// calls reports whether node is a call of a function with one of the full names.
func (p *pass) calls(node ast.Node, fullNames ...string) bool {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return false
	}
	fn := model.Callee(p.TypesInfo, call)
	return fn != nil && slices.Contains(fullNames, fn.FullName())
}

// isPlainFunc reports whether t, which may be nil, is func() and no named type.
func isPlainFunc(t types.Type) bool {
	sig, ok := t.(*types.Signature)
	return ok && sig.Params().Len() == 0 && sig.Results().Len() == 0
}
