package facts

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A Holder is a place in which a reference can be kept: a variable, a field, an
// argument, a result, or the elements of a container.
//
// Holders form a graph, from which [Reach.Changes] learns what changes a shared
// value. Each function adds its part once, when it is summarised. Given
//
//	func NewService(st *Stats) *Service { return &Service{stats: st} }
//	func (v *Service) Do()              { v.stats.n++ }
//
//	func (s *S) TestDo() { NewService(s.shared).Do() }
//
// the graph has the path
//
//	S.shared → NewService's argument → st → Service.stats
//
// and Do is noted as writing through v and through Service.stats. So the test
// changes what shared refers to. Were Do to write v.n, it would write only
// through v, which no path from shared reaches.
//
// The graph takes no account of the order of statements. It treats a field as one
// variable across all instances, and likewise the elements of all containers of
// one type. A holder of a reference stands for all that can be reached from it.
//
// Package go/ssa would need a second copy of the program, and one form of each
// package. The loader has two, with and without tests, so declarations are
// identified by position.
type Holder struct {
	// Name is that of the variable, or of the part of the process that a holder
	// without a variable stands for.
	Name string

	holderKey
	variable *types.Var
	opened   bool       // it stands for the databases that tests open for themselves
	unseen   bool       // it is a package variable of another module
	typ      types.Type // nil if any value fits
	body     *Body      // for an argument or a result, its function

	flows   []flowTo
	writes  []*Effect // the changes that are made through it
	users   []site    // for a field, a package variable or a part of the process
	setters []site    // for a field, the assignments to it
}

type holderKey struct {
	role  role
	pos   token.Pos
	index int    // of an argument; the receiver is 0
	text  string // a type, for a holder that no declaration identifies
}

type role int

const (
	localRole    role = iota // a local variable or a parameter
	argumentRole             // what callers pass for a parameter
	resultRole               // all that a function returns
	lastingRole              // a field, a package variable or an element, which outlasts a call
	addressRole              // a variable's own memory, rather than what the variable refers to
)

// A flowTo is an edge of the graph. It counts only where the body that made it runs.
type flowTo struct {
	to *Holder
	in *Body
}

// A site is a position in a body.
type site struct {
	in   *Body
	pos  token.Pos
	mode mode
}

func (x *Facts) holder(key holderKey, t types.Type) *Holder {
	if x.holders[key] == nil {
		x.holders[key] = &Holder{holderKey: key, typ: t}
	}
	return x.holders[key]
}

// Variable returns the holder of v, which may be a field.
func (x *Facts) Variable(v *types.Var) *Holder {
	key := holderKey{role: localRole, pos: v.Pos()}
	if v.IsField() || isGlobal(v) {
		key.role, key.text = lastingRole, v.Name()
	}
	h := x.holder(key, v.Origin().Type())
	if h.variable == nil {
		h.variable, h.Name, h.unseen = v, v.Name(), isGlobal(v) && !x.isLoaded(v)
		if h.unseen {
			h.Name = v.Pkg().Name() + "." + v.Name()
		} else if v.Kind() == types.RecvVar && model.Named(v.Type()) != nil {
			h.Name = "its " + model.Named(v.Type()).Obj().Name()
		}
	}
	return h
}

func (x *Facts) address(of *Holder) *Holder {
	key := of.holderKey
	key.role = addressRole
	return x.holder(key, nil)
}

func (x *Facts) argument(of *Body, i int) *Holder { return x.partOf(of, argumentRole, i) }

func (x *Facts) result(of *Body) *Holder { return x.partOf(of, resultRole, 0) }

func (x *Facts) partOf(b *Body, role role, index int) *Holder {
	h := x.holder(holderKey{role, b.pos, index, b.through}, nil)
	h.body = b
	return h
}

// element returns the holder of what is in all containers of type t. A pointer
// to anything but a struct counts as a container.
func (x *Facts) element(t types.Type) *Holder {
	return x.holder(holderKey{role: lastingRole, index: -1, text: x.keyOf(t).container}, nil)
}

// passed returns the holder of the ith argument of all calls of function values
// of type sig. Their results are at index 0.
func (x *Facts) passed(sig types.Type, i int) *Holder {
	return x.holder(holderKey{role: lastingRole, index: i, text: x.keyOf(sig).name}, nil)
}

// named returns the holder that stands for a part of the process.
func (x *Facts) named(name string) *Holder {
	h := x.holder(holderKey{role: addressRole, text: name}, nil)
	h.Name = name
	return h
}

// IsPackageVar reports whether h is a package variable.
func (h *Holder) IsPackageVar() bool { return h.variable != nil && isGlobal(h.variable) }

// IsFunc reports whether h is a variable that holds a function.
func (h *Holder) IsFunc() bool { return hasKind[*types.Signature](h.typ) }

// IsLocal reports whether h is a local variable or a parameter.
func (h *Holder) IsLocal() bool { return h.role == localRole }

func isGlobal(v *types.Var) bool { return v.Pkg() != nil && v.Parent() == v.Pkg().Scope() }

// join returns the holders that are in either list, and changes neither.
func join(a []*Holder, b ...*Holder) []*Holder {
	a = slices.Clip(a)
	for _, h := range b {
		if !slices.Contains(a, h) {
			a = append(a, h)
		}
	}
	return a
}

// isSuite reports whether t is, or points to, a suite.
func (x *Facts) isSuite(t types.Type) bool {
	return x.prog.SuiteOf(t) != nil || model.CoreLibrary(t) != ""
}
