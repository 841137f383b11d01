package checks

import (
	"bytes"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkForgottenSuites reports the suites of test files that have tests of their
// own, and of which no code makes a value. Other packages may use those of other files.
func (p *pass) checkForgottenSuites() {
	var used map[types.Object]bool
	for _, r := range p.runs {
		s := r.Suite
		if len(s.Entries) > 0 || !p.isInTestFile(s.Obj.Pos()) || !hasOwnTests(s) {
			continue
		}
		if used == nil {
			used = p.usedTypes()
		}
		if !used[s.Obj] && !p.isNamedInOtherTests(s.Obj) {
			p.report(s.Spec.Name, nil, "the tests of %s never run: add a test function that passes it to suite.Run", s.Name())
		}
	}
}

func hasOwnTests(s *model.Suite) bool {
	return slices.ContainsFunc(slices.Collect(model.Named(s.Obj.Type()).Methods()), func(m *types.Func) bool { return model.IsTestName(m.Name()) })
}

// usedTypes returns the types that the package names where that may make a value.
func (p *pass) usedTypes() map[types.Object]bool {
	used := map[types.Object]bool{}
	for c := range p.root.Preorder((*ast.Ident)(nil)) {
		if obj, ok := p.TypesInfo.Uses[c.Node().(*ast.Ident)].(*types.TypeName); ok && !used[obj] && p.mayMakeValue(c, obj) {
			used[obj] = true
		}
	}
	return used
}

// mayMakeValue reports whether name, which stands for obj, is anywhere but in the
// type's own declaration, a receiver, a parameter, or a declaration of _.
func (p *pass) mayMakeValue(name inspector.Cursor, obj *types.TypeName) bool {
	for c := range name.Enclosing((*ast.FieldList)(nil), (*ast.TypeSpec)(nil), (*ast.ValueSpec)(nil)) {
		switch node := c.Node().(type) {
		case *ast.TypeSpec:
			return p.TypesInfo.Defs[node.Name] != obj
		case *ast.ValueSpec:
			return node.Names[0].Name != "_" || len(node.Names) > 1
		}
		if kind := c.ParentEdgeKind(); kind == edge.FuncDecl_Recv || kind == edge.FuncType_Params {
			return false
		}
	}
	return true
}

// isNamedInOtherTests reports whether a test file beside that of obj has its name,
// and is no part of this package. Build tags may leave such a file out, or it
// may belong to the external tests, which a driver shows only to a later pass.
func (p *pass) isNamedInOtherTests(obj types.Object) bool {
	dir := filepath.Dir(p.Fset.File(obj.Pos()).Name())
	entries, err := os.ReadDir(dir)
	return err != nil || slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name := filepath.Join(dir, entry.Name())
		if !strings.HasSuffix(name, "_test.go") || slices.ContainsFunc(p.Files, func(f *ast.File) bool { return p.Fset.File(f.Pos()).Name() == name }) {
			return false
		}
		content, _ := os.ReadFile(name) // The go command cannot build a file that cannot be read.
		return bytes.Contains(content, []byte(obj.Name()))
	})
}
