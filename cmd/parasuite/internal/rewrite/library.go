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

// switchLibrary points the family's references to testify's package at the library.
func (r *rewriter) switchLibrary(f *plan.Family) {
	if f.Basic() {
		r.useBasic(f)
	} else {
		r.useSuite(f)
	}
	for _, s := range f.Suites {
		for _, ref := range r.unchangedNames(s) {
			r.claim(ref, ref.name.Name)
		}
	}
}

// claim replaces ref with text, which starts with one of the library's names.
func (r *rewriter) claim(ref reference, text string) {
	file := r.at(ref.name)
	file.claimed[ref.name] = true
	file.replace(ref.expr.Pos(), ref.expr.End(), file.qualifier(ref.name.Pos())+text)
}

// useSuite makes the family embed Suite[T, G].
func (r *rewriter) useSuite(f *plan.Family) {
	globals := r.globals(f)
	for _, s := range f.Roots() {
		uses := append(r.embeddedCores(s), r.givenCores(s)...)
		for _, helper := range f.Helpers {
			uses = append(uses, helper.Type) // A family with helpers has one root.
		}
		for _, e := range uses {
			for _, ref := range r.cores(e) {
				r.claim(ref, fmt.Sprintf("Suite[%s, %s]", r.at(e).suiteType(s), globals))
			}
		}
	}
}

// cores returns the references to testify's Suite in node.
func (r *rewriter) cores(node ast.Node) []reference {
	return named(r.at(node).testifyNames(node), "Suite")
}

// embeddedCores returns the type by which s embeds testify's Suite, if it does.
func (r *rewriter) embeddedCores(s *plan.Suite) (list []ast.Expr) {
	for _, field := range s.Spec.Type.(*ast.StructType).Fields.List {
		if len(field.Names) == 0 && isCore(s.Pkg.Info.TypeOf(field.Type)) {
			list = append(list, field.Type)
		}
	}
	return list
}

// givenCores returns the elements that give that Suite a value in literals of s.
func (r *rewriter) givenCores(s *plan.Suite) (list []ast.Expr) {
	for _, m := range r.Mentions(s.Suite) {
		if lit, ok := m.Expr.(*ast.CompositeLit); ok {
			for field, elt := range model.Elements(m.Pkg.Info, lit) {
				if field.Embedded() && isCore(field.Type()) {
					list = append(list, elt)
				}
			}
		}
	}
	return list
}

func isCore(t types.Type) bool { return model.CoreLibrary(t) == model.Testify }

// unchangedNames returns the references that go with s, and whose names the library has too.
func (r *rewriter) unchangedNames(s *plan.Suite) (refs []reference) {
	for _, entry := range s.Entries {
		refs = append(refs, r.at(entry.Call).testifyNames(entry.Call.Fun)...)
	}
	var last ast.Decl
	for _, m := range r.Mentions(s.Suite) {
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
