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
	"slices"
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
	methods  map[string][]*types.Func // those of funcs that are methods, by name
	vars     map[key]*types.Var
	suites   map[key]*Suite
	slots    map[key]*Slot
	filled   map[*ast.FuncLit]*Slot
	mixins   map[*types.Named]bool // the answers of isMixin
	members  map[member]types.Object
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
		methods:  map[string][]*types.Func{},
		vars:     map[key]*types.Var{},
		suites:   map[key]*Suite{},
		slots:    map[key]*Slot{},
		mixins:   map[*types.Named]bool{},
		members:  map[member]types.Object{},
		filled:   map[*ast.FuncLit]*Slot{},
	}
	for _, index := range []func(*Package, *ast.File){p.indexDecls, p.indexEntries, p.indexSlots} {
		for _, pkg := range pkgs {
			for _, file := range pkg.Files {
				index(pkg, file)
			}
		}
	}
	p.openKeptSlots()
	return p
}

func (p *Program) indexDecls(pkg *Package, file *ast.File) {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			p.indexFunc(pkg, node)
		case *ast.TypeSpec:
			p.indexSuite(pkg, node)
		}
	}
}

func (p *Program) indexFunc(pkg *Package, decl *ast.FuncDecl) {
	fn, ok := pkg.Info.Defs[decl.Name].(*types.Func)
	if !ok || decl.Body == nil {
		return
	}
	p.funcs[keyOf(fn)] = &Func{decl, pkg}
	if decl.Recv != nil {
		p.methods[fn.Name()] = append(p.methods[fn.Name()], fn)
	}
}

// Implementations returns the program's methods that may stand behind method,
// if that belongs to an interface of the program. Only names are compared, since
// types differ between the forms of a package.
func (p *Program) Implementations(method *types.Func) []*types.Func {
	recv := method.Signature().Recv()
	if recv == nil {
		return nil
	}
	iface, ok := recv.Type().Underlying().(*types.Interface)
	if !ok || !slices.ContainsFunc(p.Packages, func(pkg *Package) bool { return pkg.Types.Path() == PathOf(method) }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.methods[method.Name()]), func(fn *types.Func) bool {
		return slices.ContainsFunc(slices.Collect(iface.Methods()), func(m *types.Func) bool {
			obj, _, _ := types.LookupFieldOrMethod(fn.Signature().Recv().Type(), true, m.Pkg(), m.Name())
			return obj == nil
		})
	})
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

// Member returns the field or method that a variable of type t selects by name in
// pkg, or nil. It remembers the answer for a named type, since go/types goes
// through all of a type's methods each time, and a suite may have thousands.
func (p *Program) Member(t types.Type, pkg *types.Package, name string) types.Object {
	key := member{Named(t), pkg, name}
	obj, known := p.members[key]
	if !known || key.owner == nil {
		obj, _, _ = types.LookupFieldOrMethod(t, true, pkg, name)
		p.members[key] = obj
	}
	return obj
}

type member struct {
	owner *types.Named
	pkg   *types.Package
	name  string
}
