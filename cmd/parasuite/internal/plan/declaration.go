package plan

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// declarations says whether a suite's type, its methods and its calls of Run can be rewritten.
type declarations struct{ *codebase }

// checkDeclaration requires s to spell out what it embeds, since that is what is
// rewritten.
func (p declarations) checkDeclaration(s *Suite) *Reason {
	if _, ok := s.Spec.Type.(*ast.StructType); !ok {
		return because(s.Spec.Pos(), "%s is defined as another suite; make it a struct that embeds that suite", s.Name())
	}
	return firstReason(model.Fields(s.Obj.Type()), func(field *types.Var) *Reason {
		if !field.Embedded() || model.CoreLibrary(field.Type()) == "" || model.LibraryOf(s.Pkg.Info.Uses[s.ident(field)]) != "" {
			return nil
		}
		return because(field.Pos(), "Suite is embedded through an alias; embed suite.Suite itself")
	})
}

// ident returns the name in the declaration of one of the fields of s.
func (s *Suite) ident(field *types.Var) *ast.Ident {
	for node := range ast.Preorder(s.Spec) {
		if id, ok := node.(*ast.Ident); ok && id.Pos() == field.Pos() {
			return id
		}
	}
	return nil
}

// checkEmbedder refuses a struct that embeds the suite, but has no name.
func (p declarations) checkEmbedder(m model.Mention) *Reason {
	field, ok := m.Parent().(*ast.Field)
	if !ok || len(field.Names) > 0 {
		return nil
	}
	_, inStruct := m.Stack[len(m.Stack)-3].(*ast.StructType)
	if spec, ok := m.Stack[len(m.Stack)-4].(*ast.TypeSpec); !inStruct || ok && !spec.Assign.IsValid() {
		return nil
	}
	return because(m.Expr.Pos(), "a struct without a name embeds the suite; declare it as a type")
}
