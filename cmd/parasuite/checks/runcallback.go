package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var runCallback = packageAnalyzer("runcallback", `report callbacks that Basic.Run or a table refuses

The Run method of suite.Basic takes any value, so the compiler accepts testify's
func(). The test then fails, since a subtest must be given its own instance.
A table fails if the callback of suite.Rows takes another suite.`, checkRunCallback)

func checkRunCallback(p *pass) {
	p.checkRowCallbacks()
	movable := p.movableClosures()
	for c := range p.root.Preorder((*ast.CallExpr)(nil)) {
		call := c.Node().(*ast.CallExpr)
		if len(call.Args) != 2 || !p.calls(call, "(*"+string(model.Parasuite)+".Basic).Run") {
			continue
		}
		self, callback := model.Receiver(call), call.Args[1]
		if self != nil && p.isRefused(p.TypesInfo.TypeOf(callback), p.TypesInfo.TypeOf(self)) {
			var fix fix
			if movable[callback] {
				fix = p.takeInstance(self, callback)
			}
			p.reportCallback(callback, model.Named(p.TypesInfo.TypeOf(self)), fix)
		}
	}
}

func (p *pass) checkRowCallbacks() {
	for _, r := range p.runs {
		for _, t := range r.Tests {
			if !t.IsRow() || len(r.Suite.Entries) == 0 { // Otherwise a suite elsewhere may embed both types.
				continue
			}
			callback := t.Start.Args[len(t.Start.Args)-1]
			param := p.TypesInfo.TypeOf(callback).Underlying().(*types.Signature).Params().At(0).Type()
			if p.prog.SuiteOf(param) != nil && !embeds(r.Suite.Obj.Type(), param) {
				p.report(callback, nil, "the table fails, since its rows run on a *%[1]s and not a %[2]s: take a *%[1]s", r.Suite.Name(), p.typeText(param))
			}
		}
	}
}

func (p *pass) reportCallback(callback ast.Expr, self *types.Named, fix fix) {
	t, why := p.TypesInfo.TypeOf(callback), ""
	if isPlainFunc(t) {
		why = "a subtest has its own instance, so "
	}
	p.report(callback, fix, "Run fails the test if given %s: %spass a func(*%s)", p.typeText(t), why, p.typeText(self))
}

// isRefused reports whether Run, called on a self, is sure to refuse a callback
// of type t. What an interface or a type parameter holds is not known.
func (p *pass) isRefused(t, self types.Type) bool {
	if types.IsInterface(t) || model.Named(self) == nil {
		return false
	}
	param := model.InstanceParam(t)
	if param == nil {
		return true
	}
	if pointer, ok := param.Type().Underlying().(*types.Pointer); ok {
		return !isTypeParam(pointer.Elem()) && !p.mayShareInstance(pointer.Elem(), self)
	}
	return !isTypeParam(param.Type())
}

func isTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

// mayShareInstance reports whether part and self could be parts of one instance:
// one embeds the other, or a suite of the package embeds both.
func (p *pass) mayShareInstance(part, self types.Type) bool {
	if model.IsReference(part) {
		return false
	}
	return embeds(part, self) || embeds(self, part) || slices.ContainsFunc(p.runs, func(r *model.Run) bool {
		return embeds(r.Suite.Obj.Type(), part) && embeds(r.Suite.Obj.Type(), self)
	})
}

// embeds reports whether outer is inner, or embeds it at any depth.
func embeds(outer, inner types.Type) bool {
	return model.Named(inner) != nil && slices.Contains(withEmbedded(outer), model.Named(inner).Obj())
}

// withEmbedded returns the name of t, and those of all that it embeds.
func withEmbedded(t types.Type) (names []*types.TypeName) {
	var add func(types.Type)
	add = func(t types.Type) {
		if named := model.Named(t); named != nil && !slices.Contains(names, named.Obj()) {
			names = append(names, named.Obj())
			for _, field := range model.Fields(named) {
				if field.Embedded() {
					add(field.Type())
				}
			}
		}
	}
	add(t)
	return names
}

func (p *pass) typeText(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == p.Pkg {
			return ""
		}
		return pkg.Name()
	})
}

// movableClosures returns the closures and method values that are seen to set
// no field. On a subtest's own instance, the enclosing test would miss the value.
func (p *pass) movableClosures() map[ast.Node]bool {
	movable := map[ast.Node]bool{}
	for _, r := range p.runs {
		for _, e := range r.Events {
			if _, known := movable[e.Node]; !known && e.Op == model.Enter && e.Scope.Kind == model.Stored {
				movable[e.Node] = true
			}
			for scope := e.Scope.In(model.Stored); scope != nil && setsField(e); scope = scope.Parent.In(model.Stored) {
				movable[scope.Site] = false
			}
		}
	}
	return movable
}

// takeInstance makes callback, if it is a func(), take the place of self.
func (p *pass) takeInstance(self, callback ast.Expr) fix {
	const title = "Take the subtest's instance"
	v := p.variable(self)
	if v == nil || !model.IsReference(v.Type()) || !isPlainFunc(p.TypesInfo.TypeOf(callback)) || !p.canName(v.Type(), callback) {
		return nil
	}
	switch e := callback.(type) {
	case *ast.FuncLit:
		if !p.declares(e.Body, v.Name()) && !p.isAssigned(v, e) {
			pos := e.Type.Params.Closing
			return newFix(title, analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(v.Name() + " " + p.typeText(v.Type()))})
		}
	case *ast.SelectorExpr:
		if p.variable(e.X) == v {
			return newFix(title, replace(e.X, "("+p.typeText(v.Type())+")"))
		}
	}
	return nil
}

// canName reports whether the bare name of the type that t points to means that type at node.
func (p *pass) canName(t types.Type, node ast.Node) bool {
	named := model.Named(t)
	return named.TypeArgs() == nil && p.lookup(named.Obj().Name(), node.Pos()) == named.Obj()
}
