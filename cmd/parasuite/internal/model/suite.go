package model

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
)

// A Suite is a struct type that embeds a library's Suite or Basic, directly or
// through bases. A base is a Suite too, usually one without entries.
type Suite struct {
	Obj     *types.TypeName
	Library Library
	Basic   bool     // it has Basic, and so no G or Parent
	Bases   []*Suite // the suites that it embeds directly
	Entries []*Entry // the calls that run it

	// Spec and Pkg are nil if the program does not hold the declaration.
	Spec *ast.TypeSpec
	Pkg  *Package

	methods []*Method // once they are needed
}

// A Method is a method of a suite, its own or a promoted one.
type Method struct {
	Obj  *types.Func
	Func *Func // nil if the program does not hold the body

	path []*types.Var // the embedded fields that it is promoted through
}

// SuiteOf returns the suite that t is or points to, or nil.
func (p *Program) SuiteOf(t types.Type) *Suite {
	named := Named(t)
	if named == nil || CoreLibrary(named) != "" {
		return nil
	}
	obj := named.Origin().Obj()
	s, seen := p.suites[keyOf(obj)]
	if !seen {
		p.suites[keyOf(obj)] = nil // A struct may embed a pointer to itself.
		s = p.newSuite(obj)
		p.suites[keyOf(obj)] = s
	}
	return s
}

func (p *Program) newSuite(obj *types.TypeName) *Suite {
	s := &Suite{Obj: obj}
	for _, field := range Fields(obj.Type()) {
		if !field.Embedded() {
			continue
		}
		if lib := CoreLibrary(field.Type()); lib != "" {
			s.Library, s.Basic = lib, IsBasic(field.Type())
		} else if base := p.SuiteOf(field.Type()); base != nil {
			s.Library, s.Basic = base.Library, base.Basic
			s.Bases = append(s.Bases, base)
		}
	}
	if s.Library == "" {
		return nil
	}
	return s
}

func (p *Program) indexSuite(pkg *Package, spec *ast.TypeSpec) {
	obj, ok := pkg.Info.Defs[spec.Name].(*types.TypeName)
	if !ok || obj.IsAlias() {
		return
	}
	if s := p.SuiteOf(obj.Type()); s != nil {
		// Only this object is sure to have the methods that test files declare.
		s.Obj, s.Spec, s.Pkg = obj, spec, pkg
		p.Suites = append(p.Suites, s)
	}
}

// Name returns the name of the suite's type.
func (s *Suite) Name() string { return s.Obj.Name() }

func (s *Suite) withBases() []*Suite {
	all := []*Suite{s}
	for _, base := range s.Bases {
		all = append(all, base.withBases()...)
	}
	return all
}

// isSuite reports whether t is, or points to, a suite or a library's Suite.
func (p *Program) isSuite(t types.Type) bool { return CoreLibrary(t) != "" || p.SuiteOf(t) != nil }

// Method returns the exported method of s with the given name, or nil.
func (p *Program) Method(s *Suite, name string) *Method {
	methods := p.Methods(s)
	if i, found := slices.BinarySearchFunc(methods, name, func(m *Method, name string) int { return cmp.Compare(m.Obj.Name(), name) }); found {
		return methods[i]
	}
	return nil
}

// Methods returns the exported methods of s, in name order. The caller must not
// change the slice.
func (p *Program) Methods(s *Suite) []*Method {
	if s.methods == nil {
		for sel := range types.NewMethodSet(types.NewPointer(s.Obj.Type())).Methods() {
			if fn := sel.Obj().(*types.Func); fn.Exported() {
				s.methods = append(s.methods, &Method{fn, p.Func(fn), FieldPath(sel)})
			}
		}
	}
	return s.methods
}

// Tests returns the test methods of s, in the order in which they run.
func (p *Program) Tests(s *Suite) []*Method {
	return slices.DeleteFunc(slices.Clone(p.Methods(s)), func(m *Method) bool { return !IsTestName(m.Obj.Name()) })
}

// isMixin reports whether t, the type of an embedded field, is a struct that
// brings hooks or tests. Its fields count as the suite's own.
func (p *Program) isMixin(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || !is[*types.Struct](t) {
		return false
	}
	if _, known := p.mixins[named]; !known {
		p.mixins[named] = slices.ContainsFunc(slices.Collect(types.NewMethodSet(types.NewPointer(named)).Methods()), func(m *types.Selection) bool {
			return IsCalledByRun(m.Obj().Name()) && p.Func(m.Obj().(*types.Func)) != nil
		})
	}
	return p.mixins[named]
}

// Self returns the receiver or parameter through which the code at the end of
// stack, a path from the root of a file, reaches a suite. It may be nil.
func (p *Program) Self(info *types.Info, stack []ast.Node) *types.Var {
	for _, node := range slices.Backward(stack) {
		for _, v := range Params(info, node) {
			if p.SuiteOf(v.Type()) != nil {
				return v
			}
		}
	}
	return nil
}

// Params returns the receiver and parameters of node, if it is a function.
func Params(info *types.Info, node ast.Node) []*types.Var {
	var sig *types.Signature
	switch node := node.(type) {
	case *ast.FuncLit:
		sig, _ = info.TypeOf(node).(*types.Signature)
	case *ast.FuncDecl:
		sig, _ = info.TypeOf(node.Name).(*types.Signature)
	}
	if sig == nil {
		return nil
	}
	vars := slices.Collect(sig.Params().Variables())
	if sig.Recv() != nil {
		return slices.Insert(vars, 0, sig.Recv())
	}
	return vars
}
