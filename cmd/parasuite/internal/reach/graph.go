package reach

import (
	"go/token"
	"go/types"
	"slices"
)

// A Graph is the functions that some code may run. A call through an interface
// reaches the methods of the types of which that code makes values.
type Graph struct {
	// Fixtures are the functions that run once in a process to make what the code
	// uses: the values of its package variables, and the callbacks of a sync.Once
	// or of the library's NewFixture. No route leads into them.
	Fixtures []*Func

	index   *Index
	skip    Mode
	queue   []*Func
	seen    map[*Func]bool
	callers map[*Func][]site
	deeds   []*Deed
	on      map[Target][]*Deed

	isMade  map[*types.Named]bool
	having  map[string][]*types.Named // the types that are made, by the names of their methods
	waiting map[string][]*dispatch    // by the name of the method
}

// A dispatch is all the calls of one method through one interface.
type dispatch struct {
	iface *types.Interface
	hub   *Func // it stands between those calls and the implementations
}

// Graph returns what roots may run, without the calls that have a mode in skip.
func (ix *Index) Graph(roots []*Func, skip Mode) *Graph {
	g := &Graph{
		index: ix, skip: skip, seen: map[*Func]bool{}, callers: map[*Func][]site{}, on: map[Target][]*Deed{},
		isMade: map[*types.Named]bool{}, having: map[string][]*types.Named{}, waiting: map[string][]*dispatch{},
	}
	for _, fn := range roots {
		g.see(fn)
	}
	for i := 0; i < len(g.queue); i++ {
		g.explore(g.queue[i])
	}
	return g
}

func (g *Graph) see(fn *Func) {
	if !g.seen[fn] {
		g.queue, g.seen[fn] = append(g.queue, fn), true
	}
}

func (g *Graph) link(from site, to *Func) {
	if from.mode&g.skip == 0 {
		g.callers[to] = append(g.callers[to], from)
		g.see(to)
	}
}

func (g *Graph) explore(fn *Func) {
	g.index.scan(fn)
	for _, c := range fn.calls {
		g.link(c.site, c.to)
	}
	for _, c := range fn.dynamic {
		if c.mode&g.skip == 0 {
			hub := g.hub(c.iface, c.method.Name())
			g.callers[hub] = append(g.callers[hub], c.site)
		}
	}
	for _, t := range fn.made {
		g.make(t)
	}
	for _, fixture := range fn.fixtures {
		if !g.seen[fixture] {
			g.Fixtures = append(g.Fixtures, fixture)
			g.see(fixture)
		}
	}
	for _, d := range fn.deeds {
		if d.usage != nil {
			d.Access, d.Passed, d.usage = g.index.resolve(d.usage), d.usage.passed, nil
		}
		g.deeds, g.on[d.Target] = append(g.deeds, d), append(g.on[d.Target], d)
	}
}

// hub returns the function that stands for the calls of a method through iface.
func (g *Graph) hub(iface *types.Interface, name string) *Func {
	if i := slices.IndexFunc(g.waiting[name], func(d *dispatch) bool { return d.iface == iface }); i >= 0 {
		return g.waiting[name][i].hub
	}
	d := &dispatch{iface, &Func{Name: name}}
	g.waiting[name] = append(g.waiting[name], d)
	for _, t := range g.having[name] {
		g.dispatch(d, t)
	}
	return d.hub
}

func (g *Graph) make(t *types.Named) {
	if g.isMade[t] {
		return
	}
	g.isMade[t] = true
	for _, name := range g.index.methods(t).names {
		g.having[name] = append(g.having[name], t)
		for _, d := range g.waiting[name] {
			g.dispatch(d, t)
		}
	}
}

// dispatch lets the calls of d reach the method of t. Only names are compared,
// since a package has other types when it is checked with its tests.
func (g *Graph) dispatch(d *dispatch, t *types.Named) {
	methods := g.index.methods(t).byName
	for m := range d.iface.Methods() {
		if methods[m.Name()] == nil {
			return
		}
	}
	if to := g.index.Func(methods[d.hub.Name]); to != nil {
		g.link(site{in: d.hub}, to)
	}
}

// Deeds returns the deeds of all the functions that match.
func (g *Graph) Deeds(match func(*Deed) bool) []*Deed { return matching(g.deeds, match) }

// DeedsOn is like [Graph.Deeds], for one target.
func (g *Graph) DeedsOn(target Target, match func(*Deed) bool) []*Deed {
	return matching(g.on[target], match)
}

func matching(all []*Deed, match func(*Deed) bool) (deeds []*Deed) {
	for _, d := range all {
		if match(d) {
			deeds = append(deeds, d)
		}
	}
	return deeds
}

// A Route is the way from a function to a deed.
type Route struct {
	Deed *Deed
	From *Func
	Pos  token.Pos // the first place in the function that leads to a deed
	Late bool      // some way from the function to a deed is [Late]
}

// Routes has a route for each function that leads to some deeds.
type Routes map[*Func]*Route

// Routes finds the ways to deeds that have none of the modes in avoid. It takes
// time in proportion to the code that leads there.
func (g *Graph) Routes(deeds []*Deed, avoid Mode) Routes {
	routes := Routes{}
	var queue []*Route
	extend := func(from site, rest Route) {
		if from.mode&avoid != 0 {
			return
		}
		late, known := rest.Late || from.mode&Late != 0, routes[from.in]
		if known == nil {
			routes[from.in] = &Route{rest.Deed, from.in, from.pos, late}
			queue = append(queue, routes[from.in])
			return
		}
		if from.pos < known.Pos {
			known.Deed, known.Pos = rest.Deed, from.pos
		}
		if late && !known.Late {
			known.Late, queue = true, append(queue, known)
		}
	}
	for _, d := range deeds {
		extend(d.site, Route{Deed: d})
	}
	for i := 0; i < len(queue); i++ {
		for _, from := range g.callers[queue[i].From] {
			extend(from, *queue[i])
		}
	}
	return routes
}

// First returns the route from the first of funcs that has one, or nil.
func (r Routes) First(funcs ...[]*Func) *Route {
	for _, list := range funcs {
		for _, fn := range list {
			if r[fn] != nil {
				return r[fn]
			}
		}
	}
	return nil
}
