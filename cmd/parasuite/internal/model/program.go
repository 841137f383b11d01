// Package model finds out what test suites do, without judging them.
//
// [New] indexes type-checked source and finds the suites in it, both testify's
// and parasuite's. [Program.Trace] then lists what one run of a suite does,
// in order: the variables it reads and writes, the functions it calls and the
// subtests it starts. One package from an analysis.Pass is enough, but only
// code that the Program holds can be followed.
package model

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A Package is type-checked source.
type Package struct {
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
}

// A Func is a function or method whose body is known.
type Func struct {
	Decl *ast.FuncDecl
	Pkg  *Package
}

// A Program is an index of some packages. It is not safe for concurrent use.
type Program struct {
	// Packages are the arguments of [New].
	Packages []*Package
	// Suites are the suites that the packages declare, in source order.
	Suites []*Suite
	// Entries are all the calls of either library's Run function.
	Entries []*Entry

	funcs    map[key]*Func
	vars     map[key]*types.Var
	suites   map[key]*Suite
	slots    map[key]*Slot
	filled   map[*ast.FuncLit]*Slot
	mentions *mentions // built on first use
}

// A key identifies a declaration. Objects cannot: a package is checked once
// by itself and once with its tests, and a generic type once for each use.
type key struct {
	pos  token.Pos
	name string
}

func keyOf(obj types.Object) key { return key{obj.Pos(), obj.Name()} }

// New indexes pkgs, which must share one file set, and no file.
func New(pkgs ...*Package) *Program {
	p := &Program{
		Packages: pkgs,
		funcs:    map[key]*Func{},
		vars:     map[key]*types.Var{},
		suites:   map[key]*Suite{},
		slots:    map[key]*Slot{},
		filled:   map[*ast.FuncLit]*Slot{},
	}
	for _, index := range []func(*Package, *ast.File){p.indexDecls, p.indexEntries, p.indexSlots} {
		for _, pkg := range pkgs {
			for _, file := range pkg.Files {
				index(pkg, file)
			}
		}
	}
	return p
}

func (p *Program) indexDecls(pkg *Package, file *ast.File) {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Body != nil {
				p.funcs[key{node.Name.Pos(), node.Name.Name}] = &Func{node, pkg}
			}
		case *ast.TypeSpec:
			p.indexSuite(pkg, node)
		}
	}
}

// Func returns the source of fn, or nil if the program lacks it.
func (p *Program) Func(fn *types.Func) *Func {
	if fn == nil {
		return nil
	}
	return p.funcs[keyOf(fn)]
}

// Var returns the one object that stands for the declaration of v in events.
func (p *Program) Var(v *types.Var) *types.Var {
	if p.vars[keyOf(v)] == nil {
		p.vars[keyOf(v)] = v
	}
	return p.vars[keyOf(v)]
}
