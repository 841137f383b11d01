package model

import (
	"go/ast"
	"slices"
)

// A trace lists a helper's body where it is called. Done for every call, that
// would double the trace at each level of helpers that call the next one twice.
// So on behalf of one call in a test or a hook, a helper is walked only once for
// each situation. A later call could do nothing new, except that the fields may
// have changed in between. It therefore lists just the helper's summary: the
// reads that can see a value from before the call, and the writes that can be
// seen after it. For example, the summary of
//
//	func (s *S) step() { s.tmp = s.n; s.check(s.tmp); s.n++; s.n++ }
//
// is a read of n, and a write each of tmp and n.

// A situation is all that the events of a walk depend on.
type situation struct {
	fn     ast.Node
	env    *binding
	args   *argument
	helper *Scope // the outermost one
	frame  *Scope // the innermost scope that is neither a helper nor a deferred call

	deferred, locked, once, parallel bool
}

// An argument is a list of values. Equal lists are one pointer.
type argument struct {
	value value
	next  *argument
}

// A walk is one listing of a function's body.
type walk struct {
	scope    *Scope
	block    *Block
	from, to int      // the indexes of its events, after the one that enters the scope
	summary  *summary // made on first use

	locks    int  // how many more are held afterwards
	parallel bool // afterwards
	skips    bool // it may skip the test

	unique bool  // it depends on more than its situation, and stands for no other call
	lacks  *walk // the outermost walk whose function it would have entered again
	ended  bool
}

// situationOf returns the situation in which the current scope calls fn.
func (w *walker) situationOf(fn ast.Node, env *binding, args []value) situation {
	return situation{
		fn: fn, env: env, args: w.list(args), helper: w.scope.helper, frame: w.scope.owner,
		deferred: w.scope.frame.Kind == Deferred, locked: w.locks > 0, once: w.once, parallel: w.parallel,
	}
}

func (w *walker) list(values []value) (list *argument) {
	for _, v := range values {
		v.node = nil
		arg := argument{v, list}
		if list = w.lists[arg]; list == nil {
			list = &arg
			w.lists[arg] = list
		}
	}
	return list
}

// runOnce is like run for a helper, but repeats an earlier walk if it can.
func (w *walker) runOnce(scope *Scope, env *binding, args []value) {
	if w.scope.helper == nil {
		w.run(scope, env, args)
		return
	}
	key := w.situationOf(scope.Func, env, args)
	if earlier := w.walks[key]; earlier.standsForOthers() {
		w.within(scope, func() { w.repeatWalk(earlier) })
	} else if w.run(scope, env, args); scope.walk != nil {
		w.walks[key] = scope.walk
	}
}

// standsForOthers reports whether k, which may be nil, shows all that another
// call would. One that left out a recursive call does so only within that call.
func (k *walk) standsForOthers() bool {
	return k != nil && !k.unique && (k.lacks == nil || !k.lacks.ended)
}

func (w *walker) repeatWalk(k *walk) {
	if k.lacks != nil {
		w.leaveOut(k.lacks)
	}
	for _, a := range w.summarize(k).reads {
		w.repeatAccess(k, Read, a)
	}
	for _, a := range k.summary.writes {
		w.repeatAccess(k, Write, a)
	}
	if k.summary.subtest != nil {
		w.repeatAccess(k, Enter, access{k.summary.subtest, nil})
	}
	w.scope.result, w.locks = k.scope.result, max(0, w.locks+k.locks)
	if w.parallel = k.parallel; k.skips {
		w.skips, w.block = w.skips+1, w.block.child(false)
	}
}

// repeatAccess lists a again. A subtest of k becomes a new one.
func (w *walker) repeatAccess(k *walk, op Op, a access) {
	e := *a.Event
	e.Op, e.Value, e.Block, e.Repeated = op, nil, w.block, true
	if !k.isSure(a) {
		e.Block = w.block.child(false)
	}
	if inst := e.Scope.Instance; inst != k.scope.Instance {
		scope := *e.Scope
		scope.Instance = &Instance{Level: SubtestLevel, Parent: k.scope.Instance, Test: inst.Test, Block: e.Block}
		e.Scope, e.Instance = &scope, scope.Instance
	}
	w.events = append(w.events, &e)
}

// leaveOut notes that the walks which are under way within outer do not show a
// recursive call of its function.
func (w *walker) leaveOut(outer *walk) {
	for scope := w.scope; scope != outer.scope; scope = scope.Parent {
		if k := scope.walk; k != nil && (k.lacks == nil || k.lacks.scope.depth > outer.scope.depth) {
			k.lacks = outer
		}
	}
}

// dependOn notes that the walks under way depend on which closures slot holds,
// up to the function that chose them.
func (w *walker) dependOn(slot *Slot) {
	for scope := range w.scope.Outward() {
		if scope.walk == nil {
			continue
		}
		if !slices.ContainsFunc(slot.Literals, func(lit Use[*ast.FuncLit]) bool { return !Contains(scope.Func, lit.Node) }) {
			return
		}
		scope.walk.unique = true
		if scope.Func.Pos() <= slot.Var.Pos() && slot.Var.Pos() < scope.Func.End() {
			return // The slot is its parameter, which the caller fills.
		}
	}
}
