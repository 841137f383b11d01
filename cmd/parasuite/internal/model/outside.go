package model

import (
	"go/ast"
	"go/types"
	"slices"
)

// TraceWithOutside is like [Program.Trace], but adds what entry functions and
// constructors do with the value of s: what follows a call of Run comes last,
// and the rest first.
func (p *Program) TraceWithOutside(s *Suite) []*Event {
	w, top := p.newWalker(s, p.Options(s))
	var before, after []*Event
	for _, fn := range p.outside(s) {
		w.outsideRun(fn, top)
		split := slices.IndexFunc(w.events, func(e *Event) bool { return e.Op == Call && isLibraryFunc(e.Callee, "Run") })
		if split < 0 && p.fetches(fn, s) {
			split = 0
		} else if split < 0 {
			split = len(w.events)
		}
		before, after = append(before, w.events[:split]...), append(after, w.events[split:]...)
		w.events = nil
	}
	w.suiteRun(top)
	events := w.unlessOverflow(slices.Concat(before, w.events, after))
	arrange(s, w.options, events)
	return events
}

func (w *walker) outsideRun(fn Func, top *Instance) {
	vars := Params(fn.Pkg.Info, fn.Decl)
	args := make([]value, len(vars))
	for i, v := range vars {
		if IsNamed(v.Type(), "testing", "T") {
			args[i] = value{on: OnPlainT, instance: top}
		}
	}
	w.branch(func() { w.run(&Scope{Kind: Outside, Func: fn.Decl, Pkg: fn.Pkg, Instance: top}, nil, args) })
}

// inOutside reports whether the walk is in an entry function or a constructor.
func (w *walker) inOutside() bool { return w.scope.Body().Kind == Outside }

// outside returns the functions that run s, or that have a variable of it or
// of a base without being given one.
func (p *Program) outside(s *Suite) []Func {
	var funcs []Func
	seen := map[ast.Node]bool{}
	add := func(pkg *Package, node ast.Node) {
		if decl, ok := node.(*ast.FuncDecl); ok && decl.Body != nil && !seen[decl] {
			funcs, seen[decl] = append(funcs, Func{decl, pkg}), true
		}
	}
	for _, part := range s.withBases() {
		for _, m := range p.Mentions(part) {
			if p.isHeld(m) && !p.isMethodOf(s, m) {
				add(m.Pkg, m.Decl())
			}
		}
	}
	for _, entry := range s.Entries {
		add(entry.Pkg, entry.Stack[1])
	}
	return funcs
}

// isHeld reports whether m is a local variable, or a field or an element of
// something that is no suite.
func (p *Program) isHeld(m Mention) bool {
	switch e := m.Expr.(type) {
	case *ast.Ident:
		v := RootVar(m.Pkg.Info, e)
		return v != nil && v.Kind() == types.LocalVar
	case *ast.SelectorExpr:
		return m.Pkg.Info.Selections[e] != nil && !p.isSuite(m.Pkg.Info.TypeOf(e.X))
	case *ast.IndexExpr:
		return !m.Pkg.Info.Types[e].IsType()
	}
	return false
}

// fetches reports whether fn takes a value of s from a field or an element. That
// value may have been run already, unlike one that fn makes.
func (p *Program) fetches(fn Func, s *Suite) bool {
	return Has(fn.Decl.Body, func(e ast.Expr) bool {
		return !isIdent(e) && slices.Contains(s.withBases(), p.SuiteOf(fn.Pkg.Info.TypeOf(e))) && p.isHeld(Mention{Expr: e, Pkg: fn.Pkg})
	})
}

func (p *Program) isMethodOf(s *Suite, m Mention) bool {
	self := p.Self(m.Pkg.Info, m.Stack)
	return self != nil && slices.Contains(s.withBases(), p.SuiteOf(self.Type()))
}
