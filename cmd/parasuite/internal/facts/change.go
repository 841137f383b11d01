package facts

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// changeCache has the summaries of functions, and what has been learnt from them.
type changeCache struct {
	bodies  map[bodyKey]*Body
	holders map[holderKey]*Holder

	keys         map[types.Type]*typeKey
	methods      map[types.Type]*nameSet
	testFiles    map[*ast.File]bool
	configurable map[*types.Package]bool
	memos        map[token.Pos]bool
	overrides    map[*types.Var]*override
	changed      map[*Holder]bool
	packageUses  map[*Body]map[*types.Var]bool

	// These are built on first use.
	globals map[token.Pos]*global
	loaded  map[string]*model.Package
	entries map[*ast.CallExpr]*model.Entry
}

func newChangeCache() changeCache {
	return changeCache{
		bodies: map[bodyKey]*Body{}, holders: map[holderKey]*Holder{}, keys: map[types.Type]*typeKey{},
		methods: map[types.Type]*nameSet{}, testFiles: map[*ast.File]bool{}, configurable: map[*types.Package]bool{},
		overrides: map[*types.Var]*override{},
		memos:     map[token.Pos]bool{}, changed: map[*Holder]bool{}, packageUses: map[*Body]map[*types.Var]bool{},
	}
}

// Assigns reports whether e assigns to the variable that it is on, to a part of
// it, or to something that it refers to.
func Assigns(e *model.Event) bool {
	return e.Op == model.Write || e.Op == model.Update || e.Op == model.Mutate
}

// Changes reports whether e changes the variable that it is on, or what that
// refers to, itself or in the function that it calls.
func (x *Facts) Changes(e *model.Event) bool {
	switch call, isCall := e.Node.(*ast.CallExpr); {
	case e.Op == model.Borrow:
		return e.Callee == nil && e.On != model.OnPackage // A method's own event comes next.
	case e.Op == model.Call:
		return e.Callee != nil && x.ChangesReceiver(e.Callee)
	case e.Op == model.Hand && isCall && e.Callee != nil:
		return model.IsReference(e.Scope.Pkg.Info.TypeOf(e.Value)) && !isStream(e.Var) && x.changesArgument(e.Callee, slices.Index(call.Args, e.Value))
	}
	return Assigns(e)
}

// ChangesReceiver reports whether method may change what it is called on. For an
// interface's method, any implementation counts.
func (x *Facts) ChangesReceiver(method *types.Func) bool {
	switch b := x.Body(method); {
	case b != nil:
		return x.mayChange(x.argument(b, 0))
	case !x.refers(recvOf(method)):
		return false
	case types.IsInterface(recvOf(method)):
		return changesReceiver(method) || x.mayChange(x.argument(x.abstract(method, recvOf(method)), 0))
	}
	return changesReceiver(method)
}

func (x *Facts) changesArgument(fn *types.Func, i int) bool {
	if b := x.Body(fn); b != nil {
		return x.mayChange(x.argument(b, min(i+1, fn.Signature().Params().Len())))
	}
	return changesArgument(fn, i)
}

// mayChange reports whether something is changed through h, an argument or a
// local variable, before the call that it belongs to returns.
func (x *Facts) mayChange(h *Holder) bool {
	if _, known := x.changed[h]; !known {
		x.changed[h] = false // For a recursive call.
		x.changed[h] = slices.ContainsFunc(x.nextHolders(h), x.mayChange) ||
			slices.ContainsFunc(h.writes, func(e *Effect) bool { return e.Kind == Change && e.mode&once == 0 })
	}
	return x.changed[h]
}

func (x *Facts) nextHolders(h *Holder) (next []*Holder) {
	if h.role == argumentRole && h.body.iface != nil {
		for _, method := range x.prog.Implementations(h.body.fn) {
			if b := x.Body(method); b != nil && method.Signature().Params().Len() >= h.index {
				next = append(next, x.argument(b, h.index))
			}
		}
	} else if h.role == argumentRole {
		x.summarise(h.body)
	}
	for _, f := range h.flows {
		if f.to.role == localRole || f.to.role == argumentRole {
			next = append(next, f.to)
		}
	}
	return next
}

// PackageUses returns the package variables that e uses, itself or in what it
// calls, and whether it changes each. The caller must not change the result.
func (x *Facts) PackageUses(e *model.Event) map[*types.Var]bool {
	var uses map[*types.Var]bool
	if b := x.Body(e.Callee); b != nil && e.Op == model.Call {
		uses = x.packageUsesOf(b)
	}
	if e.On != model.OnPackage {
		return uses
	}
	own := map[*types.Var]bool{}
	maps.Copy(own, uses)
	own[e.Var] = own[e.Var] || x.Changes(e)
	return own
}

func (x *Facts) packageUsesOf(b *Body) map[*types.Var]bool {
	if x.packageUses[b] == nil {
		r, uses := x.Reach([]*Body{b}), map[*types.Var]bool{}
		for _, e := range r.Changes(r) {
			if e.Target.IsPackageVar() {
				uses[x.prog.Var(e.Target.variable)] = true
			}
		}
		for _, h := range r.Uses() {
			if h.IsPackageVar() && !uses[x.prog.Var(h.variable)] {
				uses[x.prog.Var(h.variable)] = false
			}
		}
		x.packageUses[b] = uses
	}
	return x.packageUses[b]
}
