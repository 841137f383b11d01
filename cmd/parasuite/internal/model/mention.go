package model

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
)

// A Mention is an expression, with its surroundings.
type Mention struct {
	Expr  ast.Expr
	Pkg   *Package
	Stack []ast.Node // the nodes around Expr, from the file inwards
}

// Parent returns the node of which the expression is a part.
func (m Mention) Parent() ast.Node { return m.Stack[len(m.Stack)-1] }

// Up returns the mention of the parent. Its Expr is nil if that is no expression.
func (m Mention) Up() Mention {
	parent, _ := m.Parent().(ast.Expr)
	return Mention{parent, m.Pkg, m.Stack[:len(m.Stack)-1]}
}

// Decl returns the top-level declaration that holds the expression.
func (m Mention) Decl() ast.Decl { return m.Stack[1].(ast.Decl) }

// Selection returns what is selected from the expression, or nil.
func (m Mention) Selection() *types.Selection {
	if sel, ok := m.Parent().(*ast.SelectorExpr); ok && sel.X == m.Expr {
		return m.Pkg.Info.Selections[sel]
	}
	return nil
}

// Call returns the call whose function is the expression, or nil.
func (m Mention) Call() *ast.CallExpr {
	if call, ok := m.Parent().(*ast.CallExpr); ok && call.Fun == m.Expr {
		return call
	}
	return nil
}

type mentions struct {
	suites map[*Suite][]Mention
	funcs  map[key][]Use[*ast.Ident]
}

// Mentions returns the expressions, types among them, that are a value of s or
// a pointer to one.
func (p *Program) Mentions(s *Suite) []Mention { return p.index().suites[s] }

// References returns the expressions that name the function fn.
func (p *Program) References(fn *Func) []Mention {
	var refs []Mention
	for _, use := range p.index().funcs[key{fn.Decl.Name.Pos(), fn.Decl.Name.Name}] {
		refs = append(refs, mentionOf(use))
	}
	return refs
}

func mentionOf(use Use[*ast.Ident]) Mention {
	i := slices.IndexFunc(use.Pkg.Files, func(f *ast.File) bool { return f.Pos() <= use.Node.Pos() && use.Node.Pos() < f.End() })
	path, _ := astutil.PathEnclosingInterval(use.Pkg.Files[i], use.Node.Pos(), use.Node.End())
	slices.Reverse(path)
	m := Mention{use.Node, use.Pkg, path[:len(path)-1]}
	if sel, ok := m.Parent().(*ast.SelectorExpr); ok && sel.Sel == use.Node {
		return m.Up()
	}
	return m
}

func (p *Program) index() *mentions {
	if p.mentions == nil {
		p.mentions = &mentions{map[*Suite][]Mention{}, map[key][]Use[*ast.Ident]{}}
		for _, pkg := range p.Packages {
			for _, file := range pkg.Files {
				p.indexMentions(pkg, file)
			}
		}
	}
	return p.mentions
}

func (p *Program) indexMentions(pkg *Package, file *ast.File) {
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		e, _ := node.(ast.Expr)
		if s := p.SuiteOf(pkg.Info.Types[e].Type); s != nil {
			p.mentions.suites[s] = append(p.mentions.suites[s], Mention{e, pkg, slices.Clone(stack)})
		}
		if id, ok := node.(*ast.Ident); ok {
			if fn, ok := pkg.Info.Uses[id].(*types.Func); ok && p.Func(fn) != nil {
				p.mentions.funcs[keyOf(fn)] = append(p.mentions.funcs[keyOf(fn)], Use[*ast.Ident]{Node: id, Pkg: pkg})
			}
		}
		return true
	})
}

// Selects reports whether field, or something promoted from it, is selected
// from the expression.
func (p *Program) Selects(m Mention, field *types.Var) bool {
	sel := m.Selection()
	return sel != nil && slices.ContainsFunc(FieldPath(sel), func(v *types.Var) bool { return p.Var(v) == field })
}
