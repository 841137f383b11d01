package facts

import (
	"go/ast"
	"go/types"
	"slices"
)

// Aliases says which shared variables may lead to the same memory, as repo and
// service do after
//
//	s.repo = NewRepo()
//	s.service = NewService(s.repo)
//
// Two variables are tied if a statement of the setup code, or the declaration of
// a package variable, names both, or each of them and a third.
type Aliases struct {
	setup, tests *Reach
	fields       map[*Holder]bool
	leader       map[*Holder]*Holder
	groups       map[*Holder][]*Holder // by leader
	contents     map[*Holder]*contents
}

// Aliases returns the aliases among the package variables that r uses and the
// variables in shared, which the code of setup has built.
func (r *Reach) Aliases(setup *Reach, shared []Shared) *Aliases {
	a := &Aliases{setup, r, map[*Holder]bool{}, map[*Holder]*Holder{}, map[*Holder][]*Holder{}, map[*Holder]*contents{}}
	all := slices.DeleteFunc(r.Uses(), func(h *Holder) bool { return !h.IsPackageVar() })
	for _, s := range shared {
		all, a.fields[s.Holder] = append(all, s.Holder), true
	}
	for _, b := range r.queue {
		if _, isSpec := b.node.(*ast.ValueSpec); isSpec || b.isTest && b.parent == nil && setup.runs[b] {
			a.tieWithin(b)
		}
	}
	for _, h := range all {
		a.groups[a.find(h)] = append(a.groups[a.find(h)], h)
	}
	return a
}

func (a *Aliases) tieWithin(b *Body) {
	ast.Inspect(b.node, func(node ast.Node) bool {
		if pairs, ok := node.(*ast.AssignStmt); ok && len(pairs.Lhs) == len(pairs.Rhs) {
			for i := range pairs.Lhs {
				a.tie(append(variablesIn(b.pkg.Info, pairs.Lhs[i]), variablesIn(b.pkg.Info, pairs.Rhs[i])...))
			}
			return false
		}
		switch node.(type) {
		case *ast.AssignStmt, *ast.ValueSpec, *ast.ExprStmt, *ast.ReturnStmt:
			a.tie(variablesIn(b.pkg.Info, node))
			return false
		}
		return true
	})
}

func (a *Aliases) tie(vars []*types.Var) {
	var first *Holder
	for _, v := range vars {
		x := a.tests.x
		if h := x.Variable(v); x.refers(v.Type()) && !x.isSuite(v.Type()) && (!v.IsField() || a.fields[h]) {
			if first == nil {
				first = a.find(h)
			}
			a.leader[a.find(h)] = first
		}
	}
}

func (a *Aliases) find(h *Holder) *Holder {
	if next := a.leader[h]; next != nil && next != h {
		a.leader[h] = a.find(next)
		return a.leader[h]
	}
	return h
}

// Of returns the other variables that may lead to what e changes.
func (a *Aliases) Of(e *Effect) []*Holder {
	if e.object == nil || e.whole {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(a.groups[a.find(e.Target)]), func(h *Holder) bool {
		return h == e.Target || !a.contentsOf(h).has(e.object)
	})
}

func (a *Aliases) contentsOf(h *Holder) *contents {
	if a.contents[h] == nil {
		a.contents[h] = a.tests.contentsOf(h, a.setup)
	}
	return a.contents[h]
}
