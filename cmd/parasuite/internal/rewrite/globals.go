package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// globals moves the family's shared fields, and returns the type of its G.
//
// Each suite's fields go to a struct beside it, where their types' packages
// are imported. The first of those structs is G, and embeds the others.
func (r *rewriter) globals(f *plan.Family) string {
	var owners []*plan.Suite
	var names []string
	for _, s := range f.Suites {
		if len(sharedOf(f, s)) > 0 {
			owners, names = append(owners, s), append(names, globalsName(s))
		}
	}
	if len(owners) == 0 {
		return "struct{}"
	}
	r.moveFields(f, owners[0], names[0], names[1:])
	r.redirect(f, owners[0], ".G()")
	for i, owner := range owners[1:] {
		r.moveFields(f, owner, names[i+1], nil)
		r.redirect(f, owner, ".G()."+names[i+1])
	}
	return names[0]
}

func sharedOf(f *plan.Family, owner *plan.Suite) (fields []*types.Var) {
	for _, field := range f.InG() {
		if field.Owner == owner {
			fields = append(fields, field.Var)
		}
	}
	return fields
}

func globalsName(s *plan.Suite) string {
	return numbered(s.Name()+"Globals", func(name string) bool { return s.Obj.Pkg().Scope().Lookup(name) == nil })
}

// moveFields declares the struct called name, and moves owner's fields to it.
func (r *rewriter) moveFields(f *plan.Family, owner *plan.Suite, name string, embedded []string) {
	file, lines := r.at(owner.Spec), slices.Clone(embedded)
	for _, field := range owner.Spec.Type.(*ast.StructType).Fields.List {
		lines = append(lines, file.takeFields(field, sharedOf(f, owner))...)
	}
	decl := file.declOf(owner.Spec.Pos()).(*ast.GenDecl)
	file.insert(startOf(decl.Doc, decl), fmt.Sprintf("// %s is what all the tests of %s share.\ntype %[1]s struct {\n%[3]s\n}\n\n",
		name, owner.Name(), strings.Join(lines, "\n")))
}

// takeFields removes those of vars that field declares, and returns their
// declaration, if there are any.
func (f *File) takeFields(field *ast.Field, vars []*types.Var) []string {
	var taken, kept []string
	for _, name := range field.Names {
		if slices.ContainsFunc(vars, func(v *types.Var) bool { return v.Pos() == name.Pos() }) {
			taken = append(taken, name.Name)
		} else {
			kept = append(kept, name.Name)
		}
	}
	if !slices.ContainsFunc(vars, func(v *types.Var) bool { return field.Pos() <= v.Pos() && v.Pos() < field.End() }) {
		return nil
	}
	if len(kept) > 0 {
		f.replace(field.Pos(), field.Type.Pos(), strings.Join(kept, ", ")+" ")
		return []string{strings.Join(taken, ", ") + " " + f.between(field.Type.Pos(), field.End())}
	}
	pos, end := startOf(field.Doc, field), f.lineEnd(field.End())
	f.removeLine(pos, end)
	return []string{f.between(pos, end)}
}

func startOf(doc *ast.CommentGroup, node ast.Node) token.Pos {
	if doc != nil {
		return doc.Pos()
	}
	return node.Pos()
}

// redirect puts path between each instance and the shared fields of owner.
func (r *rewriter) redirect(f *plan.Family, owner *plan.Suite, path string) {
	fields := sharedOf(f, owner)
	for _, s := range f.Suites {
		for _, m := range r.Mentions(s.Suite) {
			if slices.ContainsFunc(fields, func(v *types.Var) bool { return r.Selects(m, v) }) {
				r.at(m.Expr).insert(m.Expr.End(), path)
			}
		}
	}
}
