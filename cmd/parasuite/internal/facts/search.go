package facts

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A Goal is some functions or variables to look for. What leads to a goal is
// worked out once for each function, so keep it in a package variable.
type Goal struct {
	match func(*Facts, types.Object) bool
	// thorough says that subtests count too, any assignment to a package variable, and
	// all the methods of a type that is named or of its parts, since an interface may call them.
	thorough bool
}

// FuncGoal returns the goal of the functions that match.
func FuncGoal(match func(*types.Func) bool) *Goal {
	return &Goal{match: func(_ *Facts, obj types.Object) bool {
		fn, ok := obj.(*types.Func)
		return ok && match(fn)
	}}
}

// Reaches reports whether obj is the goal or leads to it. It is a type, or a
// function that may be nil.
func (x *Facts) Reaches(obj types.Object, goal *Goal) bool {
	return obj != (*types.Func)(nil) && x.search(goal).visit(nil, obj).found
}

// codeReaches reports whether code names the goal, or something that leads to it.
func (x *Facts) codeReaches(pkg *model.Package, code ast.Node, goal *Goal) bool {
	start := new(vertex)
	x.search(goal).scan(start, pkg, code)
	return start.found
}

// A search is the graph of what names what, as far as it has been explored for
// one goal. A function leads to all that its body names, whether or not it makes
// a call, and a variable that holds functions to all that it is assigned.
//
// A call graph from go/ssa would be more exact, but needs the body of every
// dependency, which is most of what loading saves.
type search struct {
	*Facts
	goal     *Goal
	vertices map[declaration]*vertex
}

// A declaration identifies an object in all the forms of its package.
type declaration struct {
	pos  token.Pos
	name string
}

type vertex struct {
	found   bool
	namedBy []*vertex // only while it is not found
}

func (x *Facts) search(goal *Goal) *search {
	if x.searches[goal] == nil {
		x.searches[goal] = &search{x, goal, map[declaration]*vertex{}}
	}
	return x.searches[goal]
}

// visit returns the vertex of obj, which the code of pkg names.
func (s *search) visit(pkg *model.Package, obj types.Object) *vertex {
	key := declaration{obj.Pos(), obj.Name()}
	if s.vertices[key] == nil {
		s.vertices[key] = &vertex{found: s.goal.match(s.Facts, obj)}
		s.explore(s.vertices[key], pkg, obj)
	}
	return s.vertices[key]
}

func (s *search) explore(v *vertex, pkg *model.Package, obj types.Object) {
	switch obj := obj.(type) {
	case *types.Func:
		if src := s.prog.Func(obj); src != nil && model.LibraryOf(obj) == "" {
			s.scan(v, src.Pkg, src.Decl.Body)
		}
	case *types.Var:
		if isFunction(obj.Type()) {
			for _, a := range s.Assignments(pkg, obj) {
				s.scan(v, pkg, a.Value)
			}
		} else if named := model.Named(obj.Type()); named != nil && s.goal.thorough {
			v.link(s.visit(pkg, named.Obj()))
		}
	case *types.TypeName:
		if s.goal.thorough && s.isLoaded(obj) {
			for method := range types.NewMethodSet(types.NewPointer(obj.Type())).Methods() {
				v.link(s.visit(pkg, method.Obj()))
			}
			s.linkParts(v, pkg, obj.Type().Underlying())
		}
	}
}

// linkParts links v to the named types that t is made of.
func (s *search) linkParts(v *vertex, pkg *model.Package, t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		v.link(s.visit(pkg, t.Obj()))
	case *types.Struct:
		for field := range t.Fields() {
			s.linkParts(v, pkg, field.Type())
		}
	case interface{ Elem() types.Type }:
		s.linkParts(v, pkg, t.Elem())
	}
}

// scan links from to what code names. It passes over the callbacks of subtests,
// which act for another test, unless they have captured a T.
func (s *search) scan(from *vertex, pkg *model.Package, code ast.Node) {
	if code == nil {
		return
	}
	ast.Inspect(code, func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok && !s.goal.thorough && startsSubtest(model.Callee(pkg.Info, call)) && !namesOuterT(pkg.Info, call.Args[len(call.Args)-1]) {
			s.scan(from, pkg, call.Fun)
			return false
		}
		if s.goal.thorough && assignsGlobal(pkg.Info, node) {
			from.find()
		}
		if id, ok := node.(*ast.Ident); ok && pkg.Info.Uses[id] != nil && !from.found {
			from.link(s.visit(pkg, pkg.Info.Uses[id]))
		}
		return !from.found
	})
}

func assignsGlobal(info *types.Info, node ast.Node) bool {
	for _, p := range assignedBy(node) {
		if v, ok := info.Uses[lastName(p.target)].(*types.Var); ok && isGlobal(v) {
			return true
		}
	}
	return false
}

func (v *vertex) link(to *vertex) {
	if to.found {
		v.find()
	} else if n := len(to.namedBy); n == 0 || to.namedBy[n-1] != v {
		to.namedBy = append(to.namedBy, v)
	}
}

// find marks v and all that lead to it, which in a cycle may have been explored already.
func (v *vertex) find() {
	namedBy := v.namedBy
	v.found, v.namedBy = true, nil
	for _, other := range namedBy {
		other.find()
	}
}

func namesOuterT(info *types.Info, callback ast.Expr) bool {
	return model.Has(callback, func(id *ast.Ident) bool {
		v, ok := info.Uses[id].(*types.Var)
		return ok && isT(v.Type()) && v.Pos() < callback.Pos()
	})
}

func isFunction(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}
