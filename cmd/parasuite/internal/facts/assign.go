package facts

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// An Assignment is a place where a variable or a field may get a value.
type Assignment struct {
	Name *ast.Ident
	// Value is what is assigned, the call of which that is one result, or the
	// operand of range. It is nil if there is none, as in v++ and &v.
	Value   ast.Expr
	Initial bool     // it is the declaration, or an element of a composite literal
	Decl    ast.Decl // the top-level declaration that holds it
}

// Assignments returns the assignments that the code of pkg makes to v.
func (x *Facts) Assignments(pkg *model.Package, v *types.Var) []Assignment {
	return x.assignmentsIn(pkg).to[v.Origin()]
}

// IsReassigned reports whether the code within a node may give v a value besides
// its initial one.
func (x *Facts) IsReassigned(pkg *model.Package, v *types.Var, within ast.Node) bool {
	return slices.ContainsFunc(x.Assignments(pkg, v), func(a Assignment) bool { return !a.Initial && model.Contains(within, a.Name) })
}

// An assignmentIndex holds all the assignments of one package.
type assignmentIndex struct {
	to     map[*types.Var][]Assignment
	value  map[*ast.Ident]ast.Expr // by Name
	target map[ast.Node]*ast.Ident // the first Name, by Value

	info *types.Info
	decl ast.Decl // the one that is being indexed
}

func (x *Facts) assignmentsIn(pkg *model.Package) *assignmentIndex {
	if x.assignments[pkg] == nil {
		x.assignments[pkg] = indexAssignments(pkg)
	}
	return x.assignments[pkg]
}

func indexAssignments(pkg *model.Package) *assignmentIndex {
	index := &assignmentIndex{
		to: map[*types.Var][]Assignment{}, value: map[*ast.Ident]ast.Expr{}, target: map[ast.Node]*ast.Ident{}, info: pkg.Info,
	}
	for _, file := range pkg.Files {
		for _, index.decl = range file.Decls {
			for node := range ast.Preorder(index.decl) {
				_, initial := node.(*ast.KeyValueExpr)
				for _, p := range assignedBy(node) {
					index.add(p.target, p.value, initial)
				}
			}
		}
	}
	return index
}

func (index *assignmentIndex) add(target, value ast.Expr, initial bool) {
	name := lastName(target)
	if v, ok := index.info.ObjectOf(name).(*types.Var); ok && (v.IsField() || !initial) {
		index.to[v.Origin()] = append(index.to[v.Origin()], Assignment{name, value, initial || index.info.Defs[name] != nil, index.decl})
		index.value[name] = value
		if index.target[value] == nil {
			index.target[value] = name
		}
	}
}

// assignedBy returns the targets that node assigns to or takes the address of,
// each with its value as [Assignment] describes that.
func assignedBy(node ast.Node) []pair {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return pairs(node.Lhs, node.Rhs...)
	case *ast.ValueSpec:
		return pairs(node.Names, node.Values...)
	case *ast.KeyValueExpr:
		return []pair{{node.Key, node.Value}}
	case *ast.RangeStmt:
		return slices.DeleteFunc([]pair{{node.Key, node.X}, {node.Value, node.X}}, func(p pair) bool { return p.target == nil })
	case *ast.IncDecStmt:
		return []pair{{target: node.X}}
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			return []pair{{target: node.X}}
		}
	}
	return nil
}

type pair struct{ target, value ast.Expr }

// pairs gives each target its own value, or the one that all share.
func pairs[E ast.Expr](targets []E, values ...ast.Expr) []pair {
	list := make([]pair, len(targets))
	for i, target := range targets {
		if list[i].target = target; len(values) > 0 {
			list[i].value = values[min(i, len(values)-1)]
		}
	}
	return list
}

// lastName returns f if e is f or x.f, and otherwise nil.
func lastName(e ast.Node) *ast.Ident {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return lastName(e.X)
	case *ast.SelectorExpr:
		return e.Sel
	}
	id, _ := e.(*ast.Ident)
	return id
}

// Variable returns the variable that node is the name of, or nil.
func Variable(info *types.Info, node ast.Node) *types.Var {
	id, ok := node.(*ast.Ident)
	if !ok {
		return nil
	}
	v, _ := info.ObjectOf(id).(*types.Var)
	return v
}
