package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// Recovers reports whether the deferred function may call recover. Only its own
// code counts, since recover returns nil in whatever that calls.
func (d Deferral) Recovers() bool {
	fun, fn := ast.Unparen(d.Stmt.Call.Fun), model.Callee(d.pkg.Info, d.Stmt.Call)
	if lit, ok := fun.(*ast.FuncLit); ok {
		return callsRecover(d.pkg.Info, lit)
	}
	switch name := lastName(fun); {
	case d.x.prog.Func(fn) != nil:
		return d.x.recovers(fn)
	case name != nil && MayRecover(name.Name):
		return true
	case fn != nil:
		return slices.ContainsFunc(d.x.prog.Implementations(fn), d.x.recovers)
	}
	sig, ok := d.pkg.Info.TypeOf(fun).Underlying().(*types.Signature)
	return ok && !d.pkg.Info.Types[fun].IsBuiltin() && d.x.recoveringValues()[arityOf(sig)]
}

func (x *Facts) recovers(fn *types.Func) bool {
	src := x.prog.Func(fn)
	return callsRecover(src.Pkg.Info, src.Decl)
}

func callsRecover(info *types.Info, fn ast.Node) bool {
	for id := range ownNodes[*ast.Ident](fn) {
		if isRecover(info, id) {
			return true
		}
	}
	return false
}

func isRecover(info *types.Info, id *ast.Ident) bool {
	return id.Name == "recover" && info.Uses[id] == types.Universe.Lookup("recover")
}

// An arity is a function's numbers of parameters and results. Types cannot be
// compared, since they differ between the forms of a package.
type arity struct{ params, results int }

func arityOf(sig *types.Signature) arity { return arity{sig.Params().Len(), sig.Results().Len()} }

// recoveringValues returns the arities of the functions that call recover and are
// used as values. They are rare, so any variable of their arity may hold one.
func (x *Facts) recoveringValues() map[arity]bool {
	if x.recovering == nil {
		x.recovering = map[arity]bool{}
		for _, pkg := range x.prog.Packages {
			for _, file := range pkg.Files {
				x.findRecovering(pkg, file)
			}
		}
	}
	return x.recovering
}

func (x *Facts) findRecovering(pkg *model.Package, file *ast.File) {
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && isRecover(pkg.Info, id) {
			for _, m := range x.mentionsOfInnermost(pkg, stack) {
				if m.Call() == nil {
					x.recovering[arityOf(m.Pkg.Info.TypeOf(m.Expr).(*types.Signature))] = true
				}
			}
		}
		return true
	})
}

// mentionsOfInnermost returns the expressions that denote the last function of stack.
func (x *Facts) mentionsOfInnermost(pkg *model.Package, stack []ast.Node) []model.Mention {
	for i, node := range slices.Backward(stack) {
		switch node := node.(type) {
		case *ast.FuncLit:
			return []model.Mention{{Expr: node, Pkg: pkg, Stack: stack[:i]}}
		case *ast.FuncDecl:
			return x.prog.References(&model.Func{Decl: node, Pkg: pkg})
		}
	}
	return nil
}
