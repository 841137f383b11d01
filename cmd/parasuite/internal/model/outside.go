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
	w, top := p.newWalker(s)
	var before, after []*Event
	for _, fn := range p.outside(s) {
		w.outsideRun(fn, top)
		split := slices.IndexFunc(w.events, func(e *Event) bool { return e.Op == Call && isLibraryFunc(e.Callee, "Run") })
		if split < 0 {
			split = len(w.events)
		}
		before, after = append(before, w.events[:split]...), append(after, w.events[split:]...)
		w.events = nil
	}
	w.skipped = false
	w.suiteRun(top)
	events := w.unlessOverflow(slices.Concat(before, w.events, after))
	p.arrange(s, events)
	return events
}

func (w *walker) outsideRun(fn Func, top *Instance) {
	vars := params(fn.Pkg.Info, fn.Decl)
	args := make([]value, len(vars))
	for i, v := range vars {
		if IsNamed(v.Type(), "testing", "T") {
			args[i] = value{on: OnPlainT, instance: top}
		}
	}
	w.branch(func() { w.run(&Scope{Kind: Outside, Func: fn.Decl, Pkg: fn.Pkg, Instance: top}, nil, args) })
}

// inOutside reports whether the walk is in an entry function or a constructor.
func (w *walker) inOutside() bool { return w.suite != nil && w.scope.Body().Kind == Outside }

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
			if v := RootVar(m.Pkg.Info, m.Expr); isIdent(m.Expr) && v != nil && v.Kind() == types.LocalVar && !p.isMethodOf(s, m) {
				add(m.Pkg, m.Decl())
			}
		}
	}
	for _, entry := range s.Entries {
		add(entry.Pkg, entry.Stack[1])
	}
	return funcs
}

func (p *Program) isMethodOf(s *Suite, m Mention) bool {
	self := p.Self(m.Pkg.Info, m.Stack)
	return self != nil && slices.Contains(s.withBases(), p.SuiteOf(self.Type()))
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
