package facts

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A global is what the whole program does to build a package variable.
type global struct {
	initializer *Body
	value       ast.Expr       // in its declaration, if it has one of its own
	setters     []*Body        // the functions that may put something in it
	assigned    bool           // one of them assigns to it, or to a part of it
	flagDefault constant.Value // the default that a call such as flag.BoolVar gives it

	builders []*Body
	contents *contents // if it has no setters
}

func (x *Facts) global(h *Holder) *global {
	if x.globals == nil {
		x.globals = map[token.Pos]*global{}
		for _, pkg := range x.prog.Packages {
			for _, file := range pkg.Files {
				x.indexGlobals(pkg, file)
			}
		}
	}
	return x.globalAt(h.pos)
}

func (x *Facts) globalAt(pos token.Pos) *global {
	if x.globals[pos] == nil {
		x.globals[pos] = &global{}
	}
	return x.globals[pos]
}

// buildersOf returns the code that makes what h holds, if h is a package variable.
func (x *Facts) buildersOf(h *Holder) []*Body {
	if h.variable == nil || !x.refers(h.typ) {
		return nil
	}
	g := x.global(h)
	if g.builders == nil && g.initializer != nil {
		g.builders = append(slices.Clone(g.setters), g.initializer)
		for _, setter := range g.setters {
			g.builders = append(g.builders, x.initsCalling(setter)...)
		}
	}
	return g.builders
}

// initsCalling returns the functions init that call b, as a plugin's calls Register.
func (x *Facts) initsCalling(b *Body) (inits []*Body) {
	if b.fn == nil {
		return nil
	}
	for _, ref := range x.prog.References(x.prog.Func(b.fn)) {
		if isInit(ref.Decl()) {
			inits = append(inits, x.declared(ref.Pkg, ref.Decl().(*ast.FuncDecl)))
		}
	}
	return inits
}

func isInit(node ast.Node) bool {
	decl, ok := node.(*ast.FuncDecl)
	return ok && decl.Recv == nil && decl.Name.Name == "init"
}

func (x *Facts) indexGlobals(pkg *model.Package, file *ast.File) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if fn, ok := pkg.Info.Defs[decl.Name].(*types.Func); ok && x.prog.Func(fn) != nil && model.LibraryOf(fn) == "" {
				x.indexSetters(pkg.Info, decl, func() *Body { return x.Body(fn) })
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if decl.Tok == token.VAR {
					x.indexInitializer(pkg, spec.(*ast.ValueSpec))
				}
			}
		}
	}
}

func (x *Facts) indexInitializer(pkg *model.Package, spec *ast.ValueSpec) {
	b := &Body{Name: spec.Names[0].Name, bodyKey: bodyKey{pos: spec.Pos()}, node: spec, pkg: pkg}
	for i, name := range spec.Names {
		g := x.globalAt(name.Pos())
		if g.initializer = b; len(spec.Values) == len(spec.Names) {
			g.value = spec.Values[i]
		}
	}
	x.indexSetters(pkg.Info, spec, func() *Body { return b })
}

// indexSetters notes the package variables that code may put something in. For
// a function init, that is all those that it names.
func (x *Facts) indexSetters(info *types.Info, code ast.Node, body func() *Body) {
	set := func(e ast.Expr, assigns bool) {
		if v := model.RootVar(info, e); v != nil && isGlobal(v) {
			g := x.globalAt(v.Pos())
			if g.assigned = g.assigned || assigns; len(g.setters) == 0 || g.setters[len(g.setters)-1] != body() {
				g.setters = append(g.setters, body())
			}
		}
	}
	for node := range ast.Preorder(code) {
		for _, target := range model.AssignedBy(node) {
			set(target, true)
		}
		if id, ok := node.(*ast.Ident); ok && isInit(code) {
			set(id, false)
		} else if call, ok := node.(*ast.CallExpr); ok {
			if x.indexFlag(info, call); x.fillsReceiver(info, call) {
				set(model.Receiver(call), false)
			}
		}
	}
}

// fillsReceiver reports whether call looks like one that puts a reference in its receiver.
func (x *Facts) fillsReceiver(info *types.Info, call *ast.CallExpr) bool {
	sel, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || info.Selections[sel] == nil {
		return false
	}
	v := model.RootVar(info, sel.X)
	return v != nil && isGlobal(v) && changing.MatchString(sel.Sel.Name) &&
		slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return x.refers(info.TypeOf(arg)) })
}
