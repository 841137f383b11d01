package checks

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A source is the code of one package, and what is known of the packages that it imports.
type source struct {
	prog  *model.Program
	pkg   *model.Package
	facts *facts.Facts

	imported map[*types.Func]*outline
	mentions map[types.Object][]*types.Func // once they are needed
}

func newSource(p *analysis.Pass, imported map[*types.Func]*outline) *source {
	prog := model.New(&model.Package{Files: p.Files, Types: p.Pkg, Info: p.TypesInfo})
	return &source{prog: prog, pkg: prog.Packages[0], facts: facts.New(prog), imported: imported}
}

// variable returns the variable that e is the name of, or nil.
func (x *source) variable(e ast.Node) *types.Var { return facts.Variable(x.pkg.Info, e) }

// mentionsOf returns the functions of the package that name obj, a function or a
// package variable. A nil element stands for code outside any function.
func (x *source) mentionsOf(obj types.Object) []*types.Func { return x.allMentions()[obj] }

func (x *source) allMentions() map[types.Object][]*types.Func {
	if x.mentions == nil {
		x.mentions = map[types.Object][]*types.Func{}
		for _, file := range x.pkg.Files {
			for _, decl := range file.Decls {
				x.indexMentions(decl)
			}
		}
	}
	return x.mentions
}

func (x *source) indexMentions(decl ast.Decl) {
	var in *types.Func
	if decl, ok := decl.(*ast.FuncDecl); ok {
		in, _ = x.pkg.Info.Defs[decl.Name].(*types.Func)
	}
	for id := range model.All[*ast.Ident](decl) {
		switch obj := x.pkg.Info.Uses[id].(type) {
		case *types.Func:
			x.mentions[obj.Origin()] = append(x.mentions[obj.Origin()], in)
		case *types.Var:
			if obj.Parent() != nil && obj.Parent() == obj.Pkg().Scope() {
				x.mentions[obj] = append(x.mentions[obj], in)
			}
		}
	}
}

// addUsers adds to users the functions that name obj, those that name one of
// them, and so on. It goes only through the functions that follow accepts.
func (x *source) addUsers(users map[*types.Func]bool, obj types.Object, follow func(*types.Func) bool) {
	for _, fn := range x.mentionsOf(obj) {
		if fn != nil && !users[fn] && follow(fn) {
			users[fn] = true
			x.addUsers(users, fn, follow)
		}
	}
}
