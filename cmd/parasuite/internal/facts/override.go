package facts

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// An override is an unexported pointer, such as a frozen clock, that is nil but
// for the tests that set it and clear it again. In all other tests nothing can
// be reached through it.
type override struct {
	setters, clearers []*Body
}

// isUnset reports whether v is an override that the code of r never sets.
func (r *Reach) isUnset(v *types.Var) bool {
	x := r.x
	if v.Exported() || !hasKind[*types.Pointer](v.Type()) || !x.isLoaded(v) {
		return false
	}
	if _, known := x.overrides[v]; !known {
		x.overrides[v] = x.findOverride(x.loaded[v.Pkg().Path()], v)
	}
	return x.overrides[v] != nil && !slices.ContainsFunc(x.overrides[v].setters, func(b *Body) bool { return r.called[b] })
}

// findOverride returns nil if v is no override.
func (x *Facts) findOverride(pkg *model.Package, v *types.Var) *override {
	o := &override{}
	for _, a := range x.Assignments(pkg, v) {
		decl, ok := a.Decl.(*ast.FuncDecl)
		switch {
		case a.Initial && a.Value == nil:
		case !ok || decl.Recv != nil || isInit(decl):
			return nil
		case pkg.Info.Types[a.Value].IsNil():
			o.clearers = append(o.clearers, x.declared(pkg, decl))
		default:
			o.setters = append(o.setters, x.declared(pkg, decl))
		}
	}
	if len(o.clearers) == 0 || slices.ContainsFunc(o.setters, func(b *Body) bool { return !x.isClearedAfter(b, o) }) {
		return nil
	}
	return o
}

func (x *Facts) declared(pkg *model.Package, decl *ast.FuncDecl) *Body {
	return x.Body(pkg.Info.Defs[decl.Name].(*types.Func))
}

// isClearedAfter reports whether only tests and their hooks call setter, and each
// of them clears o too. Examples and benchmarks run after all tests.
func (x *Facts) isClearedAfter(setter *Body, o *override) bool {
	refs := x.prog.References(&model.Func{Decl: setter.node.(*ast.FuncDecl), Pkg: setter.pkg})
	return len(refs) > 0 && !slices.ContainsFunc(refs, func(ref model.Mention) bool {
		decl, ok := ref.Decl().(*ast.FuncDecl)
		if !ok || decl.Name.Name == "TestMain" || !model.IsCalledByRun(decl.Name.Name) {
			return !ok || !strings.HasPrefix(decl.Name.Name, "Example") && !strings.HasPrefix(decl.Name.Name, "Benchmark")
		}
		r := x.Reach(x.withTeardown(x.declared(ref.Pkg, decl)))
		return !slices.ContainsFunc(o.clearers, func(b *Body) bool { return r.runs[b] })
	})
}

// withTeardown returns b and, if it is a suite's method, that suite's teardown hooks.
func (x *Facts) withTeardown(b *Body) []*Body {
	bodies, s := []*Body{b}, x.prog.SuiteOf(recvOf(b.fn))
	for _, hook := range model.Hooks {
		if s == nil || !hook.Teardown {
			continue
		}
		if m := x.prog.Method(s, hook.Name); m != nil && x.Body(m.Obj) != nil {
			bodies = append(bodies, x.Body(m.Obj))
		}
	}
	return bodies
}
