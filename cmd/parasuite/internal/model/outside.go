package model

import (
	"go/ast"
	"slices"
)

// TraceWithOutside is like [Program.Trace], but adds what entry functions and
// constructors do with the value of s: what follows a call of Run comes last,
// and the rest first.
func (p *Program) TraceWithOutside(s *Suite) []*Event {
	w, top := p.newWalker(s)
	var before, after []*Event
	for _, fn := range p.outside(s) {
		w.branch(func() { w.run(&Scope{Kind: Outside, Func: fn.Decl, Pkg: fn.Pkg, Instance: top}, nil, nil) })
		split := slices.IndexFunc(w.events, func(e *Event) bool { return e.Op == Call && isLibraryFunc(e.Callee, "Run") })
		if split < 0 {
			split = len(w.events)
		}
		before, after = append(before, w.events[:split]...), append(after, w.events[split:]...)
		w.events = nil
	}
	w.skipped = false
	w.suiteRun(top)
	return slices.Concat(before, w.events, after)
}

// outside returns the functions that run s, or that have a value of it without
// being given one.
func (p *Program) outside(s *Suite) []Func {
	var funcs []Func
	add := func(pkg *Package, node ast.Node) {
		if decl, ok := node.(*ast.FuncDecl); ok && decl.Body != nil && !slices.Contains(funcs, Func{decl, pkg}) {
			funcs = append(funcs, Func{decl, pkg})
		}
	}
	for _, m := range p.Mentions(s) {
		if self := p.Self(m.Pkg.Info, m.Stack); self == nil || p.SuiteOf(self.Type()) != s {
			if len(s.Entries) > 0 && isIdent(m.Expr) && !m.Pkg.Info.Types[m.Expr].IsType() {
				add(m.Pkg, m.Decl())
			}
		}
	}
	for _, entry := range s.Entries {
		add(entry.Pkg, entry.Stack[1])
	}
	return funcs
}

// TraceFunc lists what fn itself does, with no suite in view. No call of
// another declared function is followed.
func (p *Program) TraceFunc(fn *Func) []*Event {
	w, top := p.newWalker(nil)
	var args []value
	for _, param := range params(fn.Pkg.Info, fn.Decl) {
		args = append(args, value{on: OnParam, variable: p.Var(param), indirect: true})
	}
	w.run(&Scope{Kind: Outside, Func: fn.Decl, Pkg: fn.Pkg, Instance: top}, nil, args)
	return w.events
}
