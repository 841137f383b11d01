package facts

import "slices"

// A Shared is a variable, other than a package variable, that tests have in common.
type Shared struct {
	*Holder
	// Whole reports whether they have the variable itself in common. If not, each
	// has a copy, and they share only what that refers to.
	Whole bool
}

// Changes returns the changes that the code makes to package variables and to
// the variables in shared, which the code of setup has built. It includes the
// effects of kinds [Exec] and [Begin].
//
// A call of a function that such a variable holds adds that function to r.
func (r *Reach) Changes(setup *Reach, shared ...Shared) (changes []*Effect) {
	t := &tracker{Reach: r, setup: setup, known: map[*Holder]*contents{}, linked: map[[2]*Body]bool{}}
	for size := -1; size < len(r.running); {
		size, changes = len(r.running), nil
		for _, h := range r.Uses() {
			if h.IsPackageVar() {
				changes = append(changes, t.track(Shared{h, true})...)
			} else if h.opened {
				changes = append(changes, slices.DeleteFunc(t.track(Shared{Holder: h}), func(e *Effect) bool { return e.Kind == Change })...)
			}
		}
		for _, s := range shared {
			changes = append(changes, t.track(s)...)
		}
	}
	return changes
}

// A tracker follows shared values through the graph of holders.
type tracker struct {
	*Reach
	setup  *Reach
	known  map[*Holder]*contents
	linked map[[2]*Body]bool

	// These are for the value that is being followed.
	root    *Holder
	visits  []visit
	visited map[visit]bool
	found   []*Effect
}

// A visit is a holder that the value gets to.
type visit struct {
	*Holder
	// passed reports whether it came as an argument. If so, it must not go on to
	// all callers as a result: reader.apply has returned it to the right one.
	passed bool
}

func (t *tracker) track(s Shared) []*Effect {
	t.root, t.visits, t.visited, t.found = s.Holder, nil, map[visit]bool{}, nil
	t.enqueue(visit{Holder: s.Holder})
	if s.Whole {
		t.enqueue(visit{Holder: t.x.address(s.Holder)})
	}
	for i := 0; i < len(t.visits); i++ {
		t.leave(t.visits[i])
	}
	return t.found
}

// holds returns the contents of the root. Most variables never need them.
func (t *tracker) holds() *contents {
	if t.known[t.root] == nil {
		t.known[t.root] = t.contentsOf(t.root, t.setup)
	}
	return t.known[t.root]
}

func (t *tracker) enqueue(v visit) {
	if !t.visited[v] && !t.visited[visit{Holder: v.Holder}] {
		t.visits, t.visited[v] = append(t.visits, v), true
	}
}

func (t *tracker) leave(v visit) {
	for _, e := range v.writes {
		if t.happens(e.site) {
			t.meet(v.Holder, e)
		}
	}
	for _, flows := range [][]flowTo{v.flows, t.promoted[v.Holder]} {
		for _, f := range flows {
			if t.runs[f.in] {
				t.move(v, f.to)
			}
		}
	}
	t.crossInterfaces(v)
}

func (t *tracker) move(from visit, to *Holder) {
	if to.role == resultRole && from.passed || !t.holds().has(to.typ) {
		return
	}
	t.enqueue(visit{to, to.role == argumentRole || to.role == localRole && from.passed})
}

// crossInterfaces moves from the arguments of an interface's method to those of
// its implementations, and from their results to its.
func (t *tracker) crossInterfaces(v visit) {
	switch v.role {
	case argumentRole:
		for _, to := range t.targets[v.body] {
			if v.index > 0 || t.holds().has(recvOf(to.fn)) {
				t.move(v, t.x.argument(to, v.index))
			}
		}
	case resultRole:
		for _, from := range t.callers[v.body] {
			if from.in.iface != nil {
				t.move(v, t.x.result(from.in))
			}
		}
	}
}

// meet looks at an effect that is made through h.
func (t *tracker) meet(h *Holder, e *Effect) {
	switch {
	case e.Kind == callsValue:
		for _, v := range t.holds().functions(e.object) {
			t.runValue(e.site, v)
		}
	case e.Kind == callsUnseen:
		t.callBack(e)
	case e.Kind == appends && !t.holds().builder.grown[t.x.keyOf(e.object).container]:
	case e.via != nil && (isNoop(t.root.variable) || !t.holds().changesThrough(e.via)):
	case e.draws && t.holds().hasLockedSource():
	case h.role != addressRole && !t.holds().has(e.object):
	case e.memo != nil && t.x.isMemo(e.memo):
	default:
		change := *e
		if e.Kind == appends {
			change.Kind = Change
		}
		change.Target, change.whole = t.root, h == t.x.address(t.root)
		t.found = append(t.found, &change)
	}
}

// runValue lets a function value run. What it has kept is shared like the root.
func (t *tracker) runValue(from site, v funcValue) {
	if v.once {
		return
	}
	if pair := [2]*Body{from.in, v.body}; !t.linked[pair] && t.seen[v.body] {
		t.linked[pair] = true
		t.link(from, v.body)
	}
	for _, h := range v.body.captured {
		t.enqueue(visit{Holder: h})
		t.enqueue(visit{Holder: t.x.address(h)})
	}
	if v.recv != nil {
		t.enqueue(visit{t.x.argument(v.body, 0), true})
	}
}
