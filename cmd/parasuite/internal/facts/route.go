package facts

import (
	"go/token"
	"slices"
)

// A Route is how one of the functions that a [Reach] starts from leads to an effect.
type Route struct {
	Effect *Effect
	Pos    token.Pos // where it begins, in that function
	// Late reports whether some route goes through a defer, a cleanup or a teardown
	// hook of the tests.
	Late bool
}

// A leg is the part of a route from a body to the effect.
type leg struct {
	from *Body
	Route
}

// Routes returns a shortest route for each start that leads to one of effects.
// It takes time in proportion to the code that leads there.
func (r *Reach) Routes(effects []*Effect) map[*Body]*Route {
	type state struct {
		body *Body
		late bool
	}
	routes, seen := map[*Body]*Route{}, map[state]bool{}
	var queue []leg
	extend := func(rest Route, from site) {
		rest.Late = rest.Late || from.mode&late != 0 && from.in.isTest
		if s := (state{from.in, rest.Late}); !seen[s] && (from.mode&optional == 0 || !rest.Effect.changesFile()) {
			queue, seen[s] = append(queue, leg{from.in, rest}), true
		}
	}
	for _, e := range effects {
		extend(Route{Effect: e, Pos: e.pos}, e.site)
	}
	for i := 0; i < len(queue); i++ {
		l := queue[i]
		r.arrive(routes, l)
		for _, from := range r.callers[l.from] {
			extend(l.after(from), from)
		}
	}
	return routes
}

func (r *Reach) arrive(routes map[*Body]*Route, l leg) {
	if first := routes[l.from]; first != nil {
		first.Late = first.Late || l.Late
	} else if r.starts[l.from] {
		routes[l.from] = &l.Route
	}
}

// after returns the route that begins with a call. A literal counts as part of
// the code around it.
func (l leg) after(call site) Route {
	if l.from.parent != call.in {
		l.Pos = call.pos
	}
	return l.Route
}

// Users returns a route for each start that leads to a use of h.
func (r *Reach) Users(h *Holder) map[*Body]*Route { return r.routesTo(h, h.users) }

// Setters returns a route for each start that leads to an assignment to the field h.
func (r *Reach) Setters(h *Holder) map[*Body]*Route { return r.routesTo(h, h.setters) }

func (r *Reach) routesTo(h *Holder, sites []site) map[*Body]*Route {
	var effects []*Effect
	for _, s := range sites {
		if r.runs[s.in] {
			effects = append(effects, &Effect{Kind: Use, Target: h, site: s})
		}
	}
	return r.Routes(effects)
}

// Mentions reports whether the code names the field h, even under a sync.Once.
func (r *Reach) Mentions(h *Holder) bool {
	return slices.ContainsFunc(h.users, func(s site) bool { return r.seen[s.in] })
}
