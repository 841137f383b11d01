package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkDeclaration requires s to spell out what it embeds, since that is where
// its own name goes.
func (p *planner) checkDeclaration(s *Suite) *Reason {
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

// checkMentions looks at every use of s, whether or not a test reaches it.
func (p *planner) checkMentions(s *Suite) *Reason {
	return firstReason(p.Mentions(s.Suite), func(m model.Mention) *Reason {
		if m.Pkg.Info.Types[m.Expr].IsType() {
			return p.checkEmbedder(m)
		}
		if v := model.RootVar(m.Pkg.Info, m.Expr); v != nil && v.Kind() == types.PackageVar {
			return because(m.Expr.Pos(), "the suite is kept in the package variable %s, which cannot follow each test's instance; use the receiver", v.Name())
		}
		if sel := m.Selection(); sel != nil && model.CoreLibrary(sel.Type()) != "" && m.Up().Selection() != nil {
			m = m.Up()
		}
		return p.checkSelection(s, m)
	})
}

// checkEmbedder refuses a struct that embeds the suite, but has no name.
func (p *planner) checkEmbedder(m model.Mention) *Reason {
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

func (p *planner) checkSelection(s *Suite, m model.Mention) *Reason {
	sel := m.Selection()
	if sel == nil {
		return nil
	}
	obj, pos := sel.Obj(), m.Expr.Pos()
	switch fn, _ := obj.(*types.Func); {
	case fn != nil && (fn.Name() == "SetT" || fn.Name() == "SetS"):
		return because(pos, "it calls %s, but an instance is bound to one test for good; use s.Run or suite.Run for the other test", fn.Name())
	case model.StartsSubtest(fn):
		return p.planSubtest(s.family, m)
	case p.shadowed(sel):
		return because(pos, "%s would no longer mean this, since the library's Suite has a %s too; name the embedded field that it comes from",
			types.ExprString(m.Up().Expr), obj.Name())
	}
	return nil
}

// shadowed reports whether one of the library's new methods would hide what
// sel selects, or be as near.
func (p *planner) shadowed(sel *types.Selection) bool {
	if model.CoreLibrary(sel.Recv()) != "" || slices.ContainsFunc(model.FieldPath(sel), isCore) {
		return false
	}
	return p.hides(p.SuiteOf(sel.Recv()), sel.Obj().Name(), len(sel.Index()))
}

// hides reports whether s would have a new method called name within depth
// selectors.
func (p *planner) hides(s *model.Suite, name string, depth int) bool {
	core := p.ws.Library.Scope().Lookup("Suite").Type()
	obj, index, _ := types.LookupFieldOrMethod(core, true, nil, name)
	isNew := obj != nil && model.PathOf(obj) != model.AssertPath && obj.Name() != "Assertions"
	return isNew && p.coreDepth(s)+len(index) <= depth
}

// checkInterfaces finds a promoted method that is called through an interface,
// and that one of the library's would take over.
func (p *planner) checkInterfaces(s *Suite) *Reason {
	return firstReason(p.events(s), func(e *model.Event) *Reason {
		call, ok := e.Node.(*ast.CallExpr)
		if !ok || e.Op != model.Call && e.Op != model.Follow || e.Callee == nil || e.Instance == nil || model.LibraryOf(e.Callee) != "" {
			return nil
		}
		if id, ok := facts.Operand(call).(*ast.Ident); !ok || !types.IsInterface(e.Scope.Pkg.Info.TypeOf(id)) {
			return nil
		}
		name := e.Callee.Name()
		if obj, index, _ := types.LookupFieldOrMethod(s.Obj.Type(), true, nil, name); obj != e.Callee || !p.hides(s.Suite, name, len(index)) {
			return nil
		}
		return because(call.Pos(), "this would call the library's %s; declare %[1]s on %s itself", name, s.Name())
	})
}

func isCore(field *types.Var) bool { return field.Embedded() && model.CoreLibrary(field.Type()) != "" }

// coreDepth returns the number of embedded fields between s and its Suite,
// which counts too.
func (p *planner) coreDepth(s *model.Suite) int {
	if slices.ContainsFunc(model.Fields(s.Obj.Type()), isCore) {
		return 1
	}
	depth := p.coreDepth(s.Bases[0])
	for _, base := range s.Bases[1:] {
		depth = min(depth, p.coreDepth(base))
	}
	return depth + 1
}
