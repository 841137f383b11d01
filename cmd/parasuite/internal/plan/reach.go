package plan

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// checkReach requires all the code of s to be in files that may be rewritten.
func (p *planner) checkReach(s *Suite) *Reason {
	if s.Spec == nil {
		embedder := s.family.Suites[len(s.family.Suites)-1]
		return because(embedder.Obj.Pos(), "its base %s is in another module; migrate that module together with this one, in a go.work", s.Obj.Type())
	}
	if file := p.ws.File(s.Spec.Pos()); !file.Matched {
		return because(s.Spec.Pos(), "%s is outside the packages being rewritten; add %s to them", s.Name(), s.Obj.Pkg().Path())
	}
	if pos := p.outsider[s.Suite]; pos.IsValid() {
		return because(pos, "%s is used in this file, which the patterns or build tags leave out; add its package, or its tags with -tags", s.Name())
	}
	return p.checkEditable(s.Spec.Pos())
}

func (p *planner) checkEditable(pos token.Pos) *Reason {
	switch file := p.ws.File(pos); {
	case !file.Matched:
		return because(pos, "this file is outside the packages being rewritten; add %s to them", file.Pkg.Types.Path())
	case ast.IsGenerated(file.Syntax):
		return because(pos, "this file is generated; change its generator")
	}
	return nil
}

// findOutsiders looks for the names that lead to each suite in the files that
// were not loaded. Those have no types, so any such name counts as a use.
func (p *planner) findOutsiders() error {
	p.outsider = map[*model.Suite]token.Pos{}
	names := p.suiteNames()
	var words []string
	for name := range names {
		words = append(words, name)
	}
	files, err := p.ws.Unloaded(words)
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if id, ok := node.(*ast.Ident); ok {
				p.noteOutsider(file, id, names[id.Name])
			}
		}
	}
	return err
}

// A suiteName is a suite's type, an alias of it or a function that returns it.
type suiteName struct {
	obj   types.Object
	suite *model.Suite
}

func (p *planner) suiteNames() map[string][]suiteName {
	names := map[string][]suiteName{}
	for _, pkg := range p.Packages {
		for _, name := range pkg.Types.Scope().Names() {
			obj := pkg.Types.Scope().Lookup(name)
			t := obj.Type()
			if sig, ok := t.(*types.Signature); ok && sig.Results().Len() > 0 {
				t = sig.Results().At(0).Type()
			}
			if s := p.SuiteOf(t); s != nil {
				names[name] = append(names[name], suiteName{obj, s})
			}
		}
	}
	return names
}

func (p *planner) noteOutsider(file *ast.File, id *ast.Ident, names []suiteName) {
	for _, name := range names {
		if !p.outsider[name.suite].IsValid() && p.sees(file, name.obj) {
			p.outsider[name.suite] = id.Pos()
		}
	}
}

// sees reports whether file can refer to the package-level object obj.
func (p *planner) sees(file *ast.File, obj types.Object) bool {
	home, name := p.ws.File(obj.Pos()).Name, p.ws.Fset.File(file.FileStart).Name()
	sameDir := filepath.Dir(home) == filepath.Dir(name)
	if sameDir && file.Name.Name == obj.Pkg().Name() {
		return true
	}
	return obj.Exported() && (sameDir || !strings.HasSuffix(home, "_test.go")) &&
		slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == strconv.Quote(obj.Pkg().Path()) })
}
