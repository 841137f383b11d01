package checks

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A field is a field of one test's instance, or all of them if v is nil.
type field struct {
	test *model.T
	v    *types.Var
}

type fieldSet map[field]bool

func (set fieldSet) has(t *model.T, v *types.Var) bool { return set[field{t, v}] || set[field{t, nil}] }

// A levelField is a field of any instance at one level.
type levelField struct {
	level model.Level
	v     *types.Var
}

func (set fieldSet) byLevel() map[levelField]bool {
	levels := map[levelField]bool{}
	for f := range set {
		if f.test != nil && !f.test.IsPlain() {
			levels[levelField{f.test.Instance.Level, f.v}] = true
		}
	}
	return levels
}

// setFields returns the fields that r may set, at any time.
func setFields(r *model.Run) fieldSet {
	set := fieldSet{}
	for _, e := range r.Events {
		if setsField(e) {
			set[field{e.Target, e.Var}] = true
		}
	}
	return set
}

// setsField reports whether e may set a field of its instance.
func setsField(e *model.Event) bool {
	return e.Op == model.Escape || e.WritesField()
}

// isSetOutOfSight reports whether code that no trace covers may set v, a field of r.
// An outline speaks for the package that declares v, but not for a third one.
func (p *pass) isSetOutOfSight(r *model.Run, v *types.Var) bool {
	if p.untraced == nil {
		p.untraced = p.untracedFields()
	}
	return p.untraced[v.Pos()] || v.Pkg() != p.Pkg && (!p.isOutlined(v) || hasBaseOutside(r.Suite, v.Pkg(), p.Pkg))
}

func hasBaseOutside(s *model.Suite, pkgs ...*types.Package) bool {
	return !slices.Contains(pkgs, s.Obj.Pkg()) || slices.ContainsFunc(s.Bases, func(base *model.Suite) bool { return hasBaseOutside(base, pkgs...) })
}

// isOutlined reports whether an outline names v as set by one method alone.
func (p *pass) isOutlined(v *types.Var) bool {
	for method := range p.imported {
		if slices.Contains(p.fieldsSetBy(method), v) {
			return true
		}
	}
	return false
}

// fieldsSetBy returns the fields in the outline of a method, as events have them.
func (p *pass) fieldsSetBy(method *types.Func) (fields []*types.Var) {
	for _, name := range p.outlineOf(method).Sets {
		if v, ok := p.prog.Member(method.Origin().Signature().Recv().Type(), nil, name).(*types.Var); ok {
			fields = append(fields, p.prog.Var(v))
		}
	}
	return fields
}

// setByOtherPackages returns the fields that methods of other packages set, each
// with the name of the method.
func (p *pass) setByOtherPackages(r *model.Run) map[field]string {
	setBy := map[field]string{}
	for _, t := range r.Tests {
		for _, method := range p.outlinedCalls(r, t) {
			for _, v := range p.fieldsSetBy(method) {
				setBy[field{t, v}] = method.Name()
			}
		}
	}
	return setBy
}

// untracedFields returns the declarations of the fields that such code mentions.
func (p *pass) untracedFields() map[token.Pos]bool {
	traced, fields := p.tracedNames(), map[token.Pos]bool{}
	for id, obj := range p.TypesInfo.Uses {
		if v, ok := obj.(*types.Var); ok && v.IsField() && !traced[id] {
			fields[v.Pos()] = true
		}
	}
	for c := range p.root.Preorder((*ast.CompositeLit)(nil)) {
		if lit := c.Node().(*ast.CompositeLit); isUnkeyed(lit) {
			for _, v := range model.Fields(p.TypesInfo.TypeOf(lit)) {
				fields[v.Pos()] = true
			}
		}
	}
	return fields
}

func (p *pass) tracedNames() map[*ast.Ident]bool {
	names := map[*ast.Ident]bool{}
	for _, r := range p.runs {
		for _, e := range r.Events {
			if sel, ok := e.Node.(*ast.SelectorExpr); ok && e.On == model.OnField {
				names[sel.Sel] = true
			}
		}
	}
	return names
}

func isUnkeyed(lit *ast.CompositeLit) bool {
	return slices.ContainsFunc(lit.Elts, func(elt ast.Expr) bool {
		_, keyed := elt.(*ast.KeyValueExpr)
		return !keyed
	})
}
