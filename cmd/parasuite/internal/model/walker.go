package model

import (
	"go/ast"
	"go/types"
	"slices"
)

// maxEvents is the length at which the trace of one test is given up. Only helpers
// that multiply subtests, goroutines or closures at each level get there.
const maxEvents = 1_000_000

// OverflowText explains an [Overflow] event to the user, who is shown its position.
const OverflowText = "one test takes over a million steps by this call, counting each subtest and closure of its helpers; nest those less deeply"

// A walker produces a trace.
type walker struct {
	*Program
	suite    *Suite
	options  Options
	events   []*Event
	limit    int    // the number of events at which the current test is given up
	overflow *Event // set once the limit is passed
	walks    map[situation]*walk
	lists    map[argument]*argument
	running  map[activation][]*walk    // the calls that have not returned
	closures map[*ast.FuncLit]bool     // the literals among them
	made     map[*ast.FuncLit]*binding // what each literal in a slot captured

	scope    *Scope
	block    *Block
	env      *binding
	deferred []func() // what the current function has deferred so far
	locks    int
	once     bool
	parallel bool
	skips    int // the places where the test may have been skipped by now
}

func (w *walker) info() *types.Info { return w.scope.Pkg.Info }

func (w *walker) emit(op Op, node ast.Node, v value) *Event {
	e := &Event{
		Op: op, On: v.on, Var: v.variable, Node: node,
		Instance: v.instance, ViaParent: v.viaParent,
		Scope: w.scope, Block: w.block, Locked: w.locks > 0 || w.once, Parallel: w.parallel,
	}
	w.events = append(w.events, e)
	return e
}

// within calls walk inside scope, whose unset fields are the current scope's.
func (w *walker) within(scope *Scope, walk func()) {
	env := w.env
	scope.link(w.scope)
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

// An activation is a function, and the number of different closures that are
// running when it is called. A helper that a new closure calls again, as in nested
// subtests, is given new work, so that is not taken for recursion.
type activation struct {
	fn       ast.Node
	closures int
}

// run walks the body of scope.Func. Recursion is followed once, which shows
// what one call leaves for the next.
func (w *walker) run(scope *Scope, env *binding, args []value) {
	key := activation{scope.Func, len(w.closures)}
	switch running := w.running[key]; {
	case len(running) > 1:
		w.leaveOut(running[0])
	case w.overflow != nil:
	case scope.Kind == Helper && len(w.events) > w.limit:
		w.overflow = w.emit(Overflow, scope.Site, value{})
	default:
		scope.walk = &walk{scope: scope, block: w.block}
		w.running[key] = append(running, scope.walk)
		w.record(scope.walk, func() { w.within(scope, func() { w.function(env, args) }) })
		w.running[key] = running
	}
}

// record calls list, notes in k what that did, and undoes what ends with the function.
func (w *walker) record(k *walk, list func()) {
	first, locks, skips := len(w.events), w.locks, w.skips
	list()
	if w.skips == skips {
		w.block = k.block // Whatever a return passed over, the caller goes on.
	}
	if k.scope.Kind != Helper || defersUnlock(k.scope) {
		w.locks = locks
	}
	k.from, k.to, k.locks, k.parallel, k.skips, k.ended = first+1, len(w.events), w.locks-locks, w.parallel, w.skips > skips, true
}

// function walks the current scope's function, and then what that has deferred.
func (w *walker) function(env *binding, args []value) {
	if lit, ok := w.scope.Func.(*ast.FuncLit); ok && !w.closures[lit] {
		w.closures[lit] = true
		defer delete(w.closures, lit)
	}
	outer := w.deferred
	w.env, w.deferred = env, nil
	w.bindAll(Params(w.info(), w.scope.Func), args)
	w.stmt(Body(w.scope.Func))
	for _, call := range slices.Backward(w.deferred) {
		call()
	}
	w.deferred = outer
}

// putOff keeps the call of a defer statement for the end of the function. It
// belongs to the statement's block, since it runs only if that is reached.
func (w *walker) putOff(stmt *ast.DeferStmt, call func()) {
	block, env, locks := w.block, w.env, w.locks
	w.deferred = append(w.deferred, func() {
		lastBlock, lastLocks := w.block, w.locks
		w.block, w.env, w.locks = block, env, locks
		w.later(Deferred, stmt, call)
		w.block, w.locks = lastBlock, lastLocks
	})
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
func (w *walker) branch(walk func()) { w.nested(w.block.child(false), walk) }

// repeat calls walk in a block that may run any number of times.
func (w *walker) repeat(walk func()) { w.nested(w.block.child(true), walk) }

func (w *walker) nested(block *Block, walk func()) {
	locks := w.locks
	w.block = block
	walk()
	w.block, w.locks = block.Parent, max(w.locks, locks)
}

// later calls walk in a scope whose code runs at some other time.
func (w *walker) later(kind Kind, site ast.Node, walk func()) {
	locks, skips := w.locks, w.skips
	if kind != Deferred {
		w.locks = 0
	}
	w.branch(func() { w.within(&Scope{Kind: kind, Site: site}, walk) })
	w.locks, w.skips = locks, skips
}
