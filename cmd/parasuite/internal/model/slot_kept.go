package model

import (
	"go/ast"
	"go/types"
	"slices"
)

// openKeptSlots gives up the slots whose closures may outlive the test that they
// have captured: fields of a struct that a suite or a package variable can hold.
func (p *Program) openKeptSlots() {
	seen := map[types.Type]bool{}
	for _, s := range p.Suites {
		p.openSlotsIn(s.Obj.Type(), seen)
	}
	for _, pkg := range p.Packages {
		for _, name := range pkg.Types.Scope().Names() {
			if v, ok := pkg.Types.Scope().Lookup(name).(*types.Var); ok {
				p.openSlotsIn(v.Type(), seen)
			}
		}
	}
}

func (p *Program) openSlotsIn(t types.Type, seen map[types.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		p.openSlotsIn(t.Elem(), seen)
	case *types.Struct:
		for field := range t.Fields() {
			if slot := p.slots[keyOf(field)]; slot != nil && slices.ContainsFunc(slot.Literals, Use[*ast.FuncLit].captures) {
				slot.open = true
			}
			p.openSlotsIn(field.Type(), seen)
		}
	}
}
