package plan

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// unloadedUses finds where files that were not loaded may name a suite, or a function that runs one.
type unloadedUses struct{ *codebase }

// A lead is an object whose use counts as a use of what is declared at target.
type lead struct {
	obj    types.Object
	target token.Pos
}

// findUnloadedUses looks, in the files that were not loaded, for the names that
// lead to each suite, and for the functions that run one or take testify's Suite.
// Those files have no types, so any such name counts as a use.
func (p unloadedUses) findUnloadedUses() error {
	p.unloaded = map[token.Pos]token.Pos{}
	leads := p.suiteLeads()
	for _, e := range p.Entries {
		p.addRunner(leads, e.Pkg, e.Stack[1])
	}
	p.addHelpers(leads)
	files, err := p.ws.Unloaded(slices.Collect(maps.Keys(leads)))
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if id, ok := node.(*ast.Ident); ok {
				p.noteUnloadedUse(file, id, leads[id.Name])
			}
		}
	}
	return err
}

// suiteLeads returns the suites' types, their aliases and the functions that
// return them, by name.
func (p unloadedUses) suiteLeads() map[string][]lead {
	leads := map[string][]lead{}
	for _, pkg := range p.Packages {
		for _, name := range pkg.Types.Scope().Names() {
			obj := pkg.Types.Scope().Lookup(name)
			t := obj.Type()
			if sig, ok := t.(*types.Signature); ok && sig.Results().Len() > 0 {
				t = sig.Results().At(0).Type()
			}
			if s := p.SuiteOf(t); s != nil {
				leads[name] = append(leads[name], lead{obj, s.Obj.Pos()})
			}
		}
	}
	return leads
}

// addHelpers adds the functions and methods that take testify's Suite.
func (p unloadedUses) addHelpers(leads map[string][]lead) {
	isSuite := func(v *types.Var) bool { return model.CoreLibrary(v.Type()) == model.Testify }
	for _, pkg := range p.Packages {
		for id, obj := range pkg.Info.Defs {
			if fn, ok := obj.(*types.Func); ok && slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), isSuite) {
				leads[id.Name] = append(leads[id.Name], lead{fn, id.Pos()})
			}
		}
	}
}

// leftOut returns the reason for a use at pos, in a file that was not loaded, of
// what would change.
func (p *codebase) leftOut(pos token.Pos, what string) *Reason {
	switch name := p.ws.Fset.File(pos).Name(); {
	case p.ws.IsInOtherModule(name):
		return because(pos, "%s is used in this file, which belongs to another module; put both modules in a go.work, and give the packages of both", what)
	case p.isMatched(filepath.Dir(name)):
		return because(pos, "%s is used in this file, which its build constraints leave out; give its tags with -tags, or set its GOOS and GOARCH", what)
	}
	return because(pos, "%s is used in this file, which the patterns leave out; add its package, and any tags that it needs with -tags", what)
}

// isMatched reports whether the patterns match a package in dir.
func (p *codebase) isMatched(dir string) bool {
	return slices.ContainsFunc(p.Packages, func(pkg *model.Package) bool {
		return slices.ContainsFunc(pkg.Files, func(syntax *ast.File) bool {
			file := p.ws.File(syntax.FileStart)
			return file.Matched && filepath.Dir(file.Name) == dir
		})
	})
}

// addRunner adds node, if it declares a function, and those that mention it.
func (p unloadedUses) addRunner(leads map[string][]lead, pkg *model.Package, node ast.Node) {
	decl, ok := node.(*ast.FuncDecl)
	if !ok {
		return
	}
	name, runner := decl.Name.Name, lead{pkg.Info.Defs[decl.Name], decl.Name.Pos()}
	if slices.Contains(leads[name], runner) {
		return
	}
	leads[name] = append(leads[name], runner)
	for _, ref := range p.References(&model.Func{Decl: decl, Pkg: pkg}) {
		p.addRunner(leads, ref.Pkg, ref.Decl())
	}
}

func (p unloadedUses) noteUnloadedUse(file *ast.File, id *ast.Ident, leads []lead) {
	for _, l := range leads {
		if !p.unloaded[l.target].IsValid() && p.sees(file, l.obj) {
			p.unloaded[l.target] = id.Pos()
		}
	}
}

// sees reports whether file can refer to the package-level object obj.
func (p unloadedUses) sees(file *ast.File, obj types.Object) bool {
	home, name := p.ws.File(obj.Pos()).Name, p.ws.Fset.File(file.FileStart).Name()
	sameDir := filepath.Dir(home) == filepath.Dir(name)
	if sameDir && file.Name.Name == obj.Pkg().Name() {
		return true
	}
	return obj.Exported() && (sameDir || !strings.HasSuffix(home, "_test.go")) &&
		slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == strconv.Quote(obj.Pkg().Path()) })
}
