package model

import (
	"go/ast"
	"maps"
)

// Trace lists what one run of s does, as if its tests ran one by one. Hooks
// appear once for each test or subtest. A helper appears once for each call in
// those, and after that only as a summary of its accesses to fields.
//
// A call is followed if the program holds the function and it is given the
// instance, its G, its T or its assertions.
func (p *Program) Trace(s *Suite) []*Event { return p.trace(s, p.Options(s)) }

func (p *Program) trace(s *Suite, opts Options) []*Event {
	w, top := p.newWalker(s, opts)
	w.suiteRun(top)
	return w.unlessOverflow(w.events)
}

func (w *walker) unlessOverflow(events []*Event) []*Event {
	if w.overflow != nil {
		escape := *w.overflow
		escape.Op, escape.On = Escape, OnSuite
		return []*Event{w.overflow, &escape}
	}
	return events
}

func (p *Program) newWalker(s *Suite, opts Options) (w *walker, top *Instance) {
	w = &walker{
		Program: p, suite: s, options: opts, limit: maxEvents, block: newRootBlock(), made: map[*ast.FuncLit]*binding{},
		walks: map[situation]*walk{}, lists: map[argument]*argument{}, running: map[activation][]*walk{},
		closures: map[*ast.FuncLit]bool{},
	}
	return w, &Instance{Level: SuiteLevel, Block: w.block}
}

func (w *walker) suiteRun(top *Instance) {
	w.betweenHooks(top, func() {
		for _, test := range w.Tests(w.suite) {
			w.test(top, test)
		}
	})
}

func (w *walker) test(top *Instance, test *Method) {
	made := maps.Clone(w.made)
	w.walks, w.lists = map[situation]*walk{}, map[argument]*argument{} // Those of other tests cannot match.
	if test.Func != nil && ReturnsTable(test.Obj) {
		w.listRows(top, test)
	} else {
		w.asTest(top, test.Obj.Name(), func(inst *Instance) { w.method(Test, inst, test) })
	}
	w.made, w.limit = made, len(w.events)+maxEvents
}

// asTest calls body between the hooks of a new instance, for the named method or one of its rows.
func (w *walker) asTest(top *Instance, name string, body func(*Instance)) {
	w.instance(&Instance{Level: TestLevel, Parent: top, Test: name}, func(inst *Instance) {
		w.parallel = w.options.IsParallel(name)
		w.betweenHooks(inst, func() { body(inst) })
	})
}

// subtest follows a call of Run or Subtest on recv, which names the instance.
func (w *walker) subtest(call *ast.CallExpr, recv ast.Expr) {
	parent := w.scope.Instance
	w.instance(&Instance{Level: SubtestLevel, Parent: parent, Test: parent.Test}, func(inst *Instance) {
		w.betweenHooks(inst, func() { w.subtestBody(call, recv, inst) })
	})
}

func (w *walker) subtestBody(call *ast.CallExpr, recv ast.Expr, inst *Instance) {
	w.within(&Scope{Kind: Subtest, Site: call, Instance: inst}, func() {
		self := w.self(inst)
		if w.suite.Library == Testify {
			w.bind(RootVar(w.info(), recv), self)
		}
		w.invoke(call.Args[len(call.Args)-1], self)
	})
}

func (w *walker) instance(inst *Instance, run func(*Instance)) {
	parallel, skips := w.parallel, w.skips
	w.branch(func() {
		inst.Block = w.block
		run(inst)
	})
	w.parallel, w.skips = parallel, skips
}

// betweenHooks calls body after the setup hooks of inst, and before its teardown hooks.
func (w *walker) betweenHooks(inst *Instance, body func()) {
	w.hooks(inst, false)
	body()
	w.hooks(inst, true)
}

func (w *walker) hooks(inst *Instance, teardown bool) {
	for _, hook := range Hooks {
		if hook.Level == inst.Level && hook.Teardown == teardown {
			if teardown {
				w.block = inst.Block // It runs even if a skip has passed over the rest.
			}
			if m := w.Method(w.suite, hook.Name); m != nil {
				w.method(Hook, inst, m)
			}
		}
	}
}

func (w *walker) method(kind Kind, inst *Instance, m *Method) {
	if m.Func == nil {
		return
	}
	scope := &Scope{Kind: kind, Name: m.Obj.Name(), Func: m.Func.Decl, Pkg: m.Func.Pkg, Instance: inst}
	outer := w.scope
	scope.link(outer)
	w.scope = scope // Reaching a promoted method may read a field.
	recv, _ := w.walkFields(m.Func.Decl.Name, w.self(inst), w.suite.Obj.Type(), m.path)
	recv = w.read(recv)
	w.scope = outer
	w.run(scope, nil, []value{recv})
}

func (w *walker) self(inst *Instance) value {
	return value{on: OnSuite, instance: inst, holder: w.suite.Obj.Type()}
}
