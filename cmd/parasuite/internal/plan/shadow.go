package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// memberNames says whether a selector or an interface would mean something else, once a suite
// has the library's members in place of testify's.
type memberNames struct{ *codebase }

// checkShadows finds a selector that one of the library's methods would take over.
func (p memberNames) checkShadows(s *Suite) *Reason {
	return firstReason(p.Mentions(s.Suite), func(m model.Mention) *Reason {
		sel := m.Selection()
		if sel == nil || slices.ContainsFunc(model.FieldPath(sel), isCore) || !p.hides(s, sel.Obj().Name(), len(sel.Index())) {
			return nil
		}
		return because(m.Expr.Pos(), "%s would no longer mean this, since the library's %s has a %s too; name the embedded field that it comes from",
			types.ExprString(m.Up().Expr), s.family.core(), sel.Obj().Name())
	})
}

// hides reports whether s would have a new method called name within depth
// selectors.
func (p memberNames) hides(s *Suite, name string, depth int) bool {
	if !p.gains(s, name) {
		return false
	}
	_, index, _ := types.LookupFieldOrMethod(p.coreType(s), true, nil, name)
	return coreDepth(s.Suite)+len(index) <= depth
}

// gains reports whether the library gives s a method called name, besides the assertions.
func (p memberNames) gains(s *Suite, name string) bool {
	fn, ok := p.Member(p.coreType(s), nil, name).(*types.Func)
	return ok && !model.IsAssertion(fn)
}

func (p memberNames) coreType(s *Suite) types.Type {
	return p.ws.Library.Scope().Lookup(s.family.core()).Type()
}

// checkInterfaces finds a promoted method that is called through an interface,
// and that one of the library's would take over.
func (p memberNames) checkInterfaces(s *Suite) *Reason {
	return firstReason(p.events(s), func(e *model.Event) *Reason {
		if e.Op != model.Call && e.Op != model.Follow || e.Callee == nil || e.Instance == nil || model.LibraryOf(e.Callee) != "" || !isDynamic(e) || !p.gains(s, e.Callee.Name()) {
			return nil
		}
		name := e.Callee.Name()
		if obj, index, _ := types.LookupFieldOrMethod(s.Obj.Type(), true, nil, name); obj != e.Callee || !p.hides(s, name, len(index)) {
			return nil
		}
		return because(e.Node.Pos(), "this would call the library's %s; declare %[1]s on %s itself", name, s.Name())
	})
}

// isDynamic reports whether e calls a method of an interface: in the source, or
// on behalf of whatever has been given the instance as one.
func isDynamic(e *model.Event) bool {
	operand, ok := e.Node.(ast.Expr)
	if id, isIdent := model.Receiver(e.Node).(*ast.Ident); isIdent {
		return types.IsInterface(e.Scope.Pkg.Info.TypeOf(id))
	}
	return ok && e.Scope.Site == operand && model.Named(e.Scope.Pkg.Info.TypeOf(operand)) != nil
}

// isCore reports whether field embeds a library's Suite or Basic.
func isCore(field *types.Var) bool { return field.Embedded() && model.CoreLibrary(field.Type()) != "" }

// coreDepth returns the number of embedded fields between s and its Suite,
// which counts too.
func coreDepth(s *model.Suite) int {
	if slices.ContainsFunc(model.Fields(s.Obj.Type()), isCore) {
		return 1
	}
	depth := coreDepth(s.Bases[0])
	for _, base := range s.Bases[1:] {
		depth = min(depth, coreDepth(base))
	}
	return depth + 1
}
