package model

import (
	"go/ast"
	"go/types"
)

// maxEvents is where a trace stops following calls, and counts them as escapes.
// Helpers that each call the next one twice would double it at every step.
const maxEvents = 1_000_000

// A walker produces a trace.
type walker struct {
	*Program
	suite   *Suite
	options Options
	events  []*Event
	made    map[*ast.FuncLit]*binding // what each literal in a slot captured

	scope    *Scope
	block    *Block
	env      *binding
	locks    int
	once     bool
	parallel bool
	skipped  bool // the test may have been skipped by now
}

func (w *walker) info() *types.Info { return w.scope.Pkg.Info }

func (w *walker) emit(op Op, node ast.Node, v value) *Event {
	e := &Event{
		Op: op, On: v.on, Var: v.variable, Node: node,
		Instance: v.instance, ViaParent: v.viaParent,
		Scope: w.scope, Block: w.block, Locked: w.locks > 0 || w.once, Once: w.once, Parallel: w.parallel,
	}
	w.events = append(w.events, e)
	return e
}

// within calls walk inside scope, whose unset fields are the current scope's.
func (w *walker) within(scope *Scope, walk func()) {
	env := w.env
	scope.Parent = w.scope
	if scope.Pkg == nil {
		scope.Pkg = w.scope.Pkg
	}
	if scope.Instance == nil {
		scope.Instance = w.scope.Instance
	}
	w.scope = scope
	w.emit(Enter, scope.node(), value{})
	walk()
	w.scope, w.env = scope.Parent, env
}

func (s *Scope) node() ast.Node {
	if s.Site != nil {
		return s.Site
	}
	return s.Func
}

// run walks the body of scope.Func. Recursion is followed once, which shows
// what one call leaves for the next.
func (w *walker) run(scope *Scope, env *binding, args []value) {
	if w.scope.running(scope.Func) > 1 {
		return
	}
	if scope.Kind == Helper && len(w.events) > maxEvents {
		w.emit(Escape, scope.Site, value{on: OnSuite, instance: w.scope.Instance})
		return
	}
	block, locks, skipped := w.block, w.locks, w.skipped
	w.within(scope, func() {
		w.env = env
		w.bindAll(params(w.info(), scope.Func), args)
		w.stmt(Body(scope.Func))
	})
	if w.skipped == skipped {
		w.block = block // Whatever a return passed over, the caller goes on.
	}
	if scope.Kind != Helper || defersUnlock(scope) {
		w.locks = locks
	}
}

// running counts the calls of fn that have not returned.
func (s *Scope) running(fn ast.Node) (n int) {
	for outer := range s.Outward() {
		if outer.Func == fn {
			n++
		}
	}
	return n
}

func defersUnlock(scope *Scope) bool {
	for _, stmt := range Body(scope.Func).List {
		if stmt, ok := stmt.(*ast.DeferStmt); ok {
			if sel, ok := stmt.Call.Fun.(*ast.SelectorExpr); ok && lockChange(sel.Sel.Name) < 0 {
				return true
			}
		}
	}
	return false
}

// branch calls walk in a block of its own.
func (w *walker) branch(walk func()) { w.nested(&Block{Parent: w.block}, walk) }

// repeat calls walk in a block that may run any number of times.
func (w *walker) repeat(walk func()) { w.nested(&Block{Parent: w.block, Loop: true}, walk) }

func (w *walker) nested(block *Block, walk func()) {
	locks := w.locks
	w.block = block
	walk()
	w.block, w.locks = block.Parent, max(w.locks, locks)
}

// later calls walk in a scope whose code runs at some other time.
func (w *walker) later(kind Kind, site ast.Node, walk func()) {
	locks, skipped := w.locks, w.skipped
	if kind != Deferred {
		w.locks = 0
	}
	w.branch(func() { w.within(&Scope{Kind: kind, Site: site}, walk) })
	w.locks, w.skipped = locks, skipped
}
