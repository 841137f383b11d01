package rewrite

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// A reference is a use of a name that testify's package declares.
type reference struct {
	expr ast.Expr // the name with its qualifier
	name *ast.Ident
}

func (f *File) testifyNames(within ast.Node) (refs []reference) {
	ast.PreorderStack(within, nil, func(node ast.Node, stack []ast.Node) bool {
		id, _ := node.(*ast.Ident)
		if obj := f.Pkg.Info.Uses[id]; model.LibraryOf(obj) == model.Testify && obj.Parent() != nil {
			ref := reference{id, id}
			if len(stack) > 0 {
				if sel, ok := stack[len(stack)-1].(*ast.SelectorExpr); ok && sel.Sel == id {
					ref.expr = sel
				}
			}
			refs = append(refs, ref)
		}
		return true
	})
	return refs
}

// references returns the names from testify's package that go with s.
func (r *rewriter) references(s *plan.Suite) []reference {
	refs := r.embeddedSuites(s.Spec.Type.(*ast.StructType))
	for _, entry := range s.Entries {
		refs = append(refs, r.at(entry.Call).testifyNames(entry.Call.Fun)...)
	}
	var last ast.Decl
	for _, m := range r.Mentions(s.Suite) {
		if lit, ok := m.Expr.(*ast.CompositeLit); ok && len(s.Bases) == 0 {
			refs = append(refs, named(r.at(lit).testifyNames(lit), "Suite")...)
		}
		if m.Decl() != last {
			last = m.Decl()
			refs = append(refs, named(r.at(last).testifyNames(last), sameInLibrary...)...)
		}
	}
	return refs
}

// sameInLibrary lists the types that the library declares under testify's names.
var sameInLibrary = []string{
	"SetupAllSuite", "SetupTestSuite", "SetupSubTest", "BeforeTest", "AfterTest",
	"TearDownAllSuite", "TearDownTestSuite", "TearDownSubTest", "WithStats", "SuiteInformation", "TestInformation",
}

func named(refs []reference, names ...string) []reference {
	return slices.DeleteFunc(refs, func(ref reference) bool { return !slices.Contains(names, ref.name.Name) })
}

func (r *rewriter) embeddedSuites(st *ast.StructType) (refs []reference) {
	for _, field := range st.Fields.List {
		if len(field.Names) == 0 {
			refs = append(refs, named(r.at(st).testifyNames(field.Type), "Suite")...)
		}
	}
	return refs
}

func (r *rewriter) claimReferences(f *plan.Family) {
	for _, s := range f.Suites {
		for _, ref := range r.references(s) {
			r.at(ref.name).claimed[ref.name] = true
		}
	}
}

// switchLibrary points the family's references at the library.
func (r *rewriter) switchLibrary(f *plan.Family, globals string) {
	for _, s := range f.Suites {
		for _, ref := range r.references(s) {
			file := r.at(ref.name)
			text := file.qualifier(ref.name.Pos()) + ref.name.Name
			if ref.name.Name == "Suite" {
				text += fmt.Sprintf("[%s, %s]", file.suiteType(s), globals)
			}
			if text != file.text(ref.expr) {
				file.replace(ref.expr.Pos(), ref.expr.End(), text)
			}
		}
	}
}

// suiteType spells the type of s as its own declaration and methods would.
func (f *File) suiteType(s *plan.Suite) string {
	var params []string
	for param := range s.Obj.Type().(*types.Named).TypeParams().TypeParams() {
		params = append(params, param.Obj().Name())
	}
	if len(params) == 0 {
		return f.typeName(s.Obj.Type())
	}
	return s.Name() + "[" + strings.Join(params, ", ") + "]"
}
