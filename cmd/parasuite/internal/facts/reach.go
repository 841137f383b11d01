package facts

import (
	"go/types"
	"slices"
)

// A Reach is the code that some functions may run. A call through an interface
// reaches the methods of those types that this code, or the code which prepared
// for it, makes values of.
type Reach struct {
	x      *Facts
	starts map[*Body]bool
	ignore mode // calls of this mode are not followed

	seen     map[*Body]bool // whether it runs, or only prepares
	called   map[*Body]bool // those of seen that are more than a possible builder of a package variable
	queue    []*Body
	made     []*types.Named
	isMade   map[*types.Named]bool
	values   map[string][]funcValue // by signature
	handed   []handed
	grown    map[string]bool           // the types of slices that may have spare capacity
	having   map[string][]*types.Named // those of made that have a method of each name
	waiting  map[string][]*Body        // the methods of interfaces, by name
	targets  map[*Body][]*Body         // for each of those, its implementations
	promoted map[*Holder][]flowTo      // from embedded fields to the receivers of implementations

	running []*Body
	runs    map[*Body]bool
	callers map[*Body][]site
}

// Reach returns what starts may run, after prepare have run. It leaves out the
// suites that they run, and whatever happens under a sync.Once.
func (x *Facts) Reach(starts []*Body, prepare ...*Body) *Reach {
	return x.reach(starts, prepare, inner)
}

// ReachWithSuites is like [Facts.Reach], but includes the hooks and tests of suites.
func (x *Facts) ReachWithSuites(starts []*Body, prepare ...*Body) *Reach {
	return x.reach(starts, prepare, 0)
}

func (x *Facts) reach(starts, prepare []*Body, ignore mode) *Reach {
	r := &Reach{
		x: x, ignore: ignore, starts: map[*Body]bool{}, seen: map[*Body]bool{}, called: map[*Body]bool{}, isMade: map[*types.Named]bool{},
		values: map[string][]funcValue{}, grown: map[string]bool{}, having: map[string][]*types.Named{}, waiting: map[string][]*Body{},
		targets: map[*Body][]*Body{}, promoted: map[*Holder][]flowTo{}, runs: map[*Body]bool{}, callers: map[*Body][]site{},
	}
	r.call(starts...)
	r.call(prepare...)
	for i := 0; i < len(r.queue); i++ {
		r.explore(r.queue[i])
	}
	for _, b := range starts {
		r.starts[b] = true
		r.run(b)
	}
	return r
}

// call adds bodies that the code of r calls.
func (r *Reach) call(bodies ...*Body) {
	for _, b := range bodies {
		r.called[b] = true
	}
	r.see(bodies...)
}

func (r *Reach) see(bodies ...*Body) {
	for _, b := range bodies {
		if !r.seen[b] {
			r.queue, r.seen[b] = append(r.queue, b), true
		}
	}
}

func (r *Reach) explore(b *Body) {
	if b.iface != nil {
		r.waiting[b.Name] = append(r.waiting[b.Name], b)
		for _, t := range r.having[b.Name] {
			r.dispatch(b, t)
		}
	}
	r.x.summarise(b)
	for _, call := range b.calls {
		if call.mode&r.ignore == 0 {
			r.call(call.to)
		}
	}
	for _, h := range b.uses {
		r.see(r.x.buildersOf(h)...)
	}
	r.gather(b)
}

// gather notes the values that b makes.
func (r *Reach) gather(b *Body) {
	r.handed = append(r.handed, b.handed...)
	for _, t := range b.grown {
		r.grown[r.x.keyOf(t).container] = true
	}
	for _, v := range b.values {
		sig := r.x.keyOf(v.sig).name
		r.values[sig] = append(r.values[sig], v)
	}
	for _, t := range b.made {
		r.make(t)
	}
}

func (r *Reach) make(t *types.Named) {
	if r.isMade[t] {
		return
	}
	r.made, r.isMade[t] = append(r.made, t), true
	if types.IsInterface(t) || !r.x.isLoaded(t.Obj()) {
		return
	}
	for _, name := range r.x.methodNames(t).sorted {
		r.having[name] = append(r.having[name], t)
		for _, abstract := range r.waiting[name] {
			r.dispatch(abstract, t)
		}
	}
}

// dispatch lets the calls of an interface's method reach that of t.
func (r *Reach) dispatch(abstract *Body, t *types.Named) {
	if !r.x.implements(t, abstract.iface) {
		return
	}
	method, path := methodOf(t, abstract.fn)
	to := r.x.Body(method)
	if len(path) > 0 && types.IsInterface(path[len(path)-1].Type()) {
		to = r.x.abstract(method, path[len(path)-1].Type())
	}
	if to == nil {
		return
	}
	r.targets[abstract] = append(r.targets[abstract], to)
	for _, field := range path {
		h := r.x.Variable(field)
		r.promoted[h] = append(r.promoted[h], flowTo{r.x.argument(to, 0), abstract})
	}
	r.see(to)
}

// run adds b, and all that it calls, to the code that runs.
func (r *Reach) run(b *Body) {
	if r.runs[b] {
		return
	}
	r.running, r.runs[b] = append(r.running, b), true
	for _, call := range b.calls {
		if call.mode&(once|r.ignore) == 0 {
			r.link(site{b, call.pos, call.mode}, call.to)
		}
	}
	for _, to := range r.targets[b] {
		r.link(site{in: b}, to)
	}
}

func (r *Reach) link(from site, to *Body) {
	r.callers[to] = append(r.callers[to], from)
	r.run(to)
}

func (r *Reach) happens(s site) bool { return r.runs[s.in] && s.mode&once == 0 }

// Effects returns what the code does to the process, to files and to databases.
// SQL counts only if the code has a database to run it on.
func (r *Reach) Effects() []*Effect {
	effects := r.allEffects()
	if slices.ContainsFunc(effects, func(e *Effect) bool { return e.Kind == UseDatabase }) {
		return effects
	}
	return slices.DeleteFunc(effects, func(e *Effect) bool { return e.Kind == EmptyTable || e.Kind == DeleteRows })
}

func (r *Reach) allEffects() (effects []*Effect) {
	for _, b := range r.running {
		for _, e := range b.effects {
			if r.happens(e.site) {
				effects = append(effects, e)
			}
		}
	}
	return effects
}

// Uses returns the package variables and the parts of the process that the code uses.
func (r *Reach) Uses() (used []*Holder) {
	seen := map[*Holder]bool{}
	for _, b := range r.running {
		for _, h := range b.uses {
			if !seen[h] {
				used, seen[h] = append(used, h), true
			}
		}
	}
	return used
}

// IsNearTests reports whether e is in test code, or in a function which that calls directly.
func (r *Reach) IsNearTests(e *Effect) bool {
	b := e.in
	for b.parent != nil {
		b = b.parent
	}
	for _, from := range r.callers[b] {
		if from.in.isTest || from.in.iface != nil && r.isCalledByTests(from.in) {
			return true
		}
	}
	return b.isTest
}

func (r *Reach) isCalledByTests(b *Body) bool {
	return slices.ContainsFunc(r.callers[b], func(from site) bool { return from.in.isTest })
}
