package plan

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
)

// disturbances is what the other tests of a binary do that a parallel entry
// function may notice.
type disturbances struct {
	changed map[*facts.Holder]*Reason
	always  *Reason // it holds for every entry function
}

// disturbances looks at the tests of bin that are not known to be harmless. A
// change is none if a sequential test makes it, and undoes it.
func (p *planner) disturbances(bin *testBinary, harmless map[*ast.FuncDecl]bool) *disturbances {
	var starts []*facts.Body
	for _, fn := range bin.tests {
		if !harmless[fn.Decl] {
			starts = append(starts, p.bodies(objectOf(fn))...)
		}
	}
	r, d := p.facts.ReachWithSuites(starts, bin.prepare...), &disturbances{changed: map[*facts.Holder]*Reason{}}
	changes := r.Changes(r)
	effects := r.Effects()
	parallel, temp := r.Routes(ofKind(effects, facts.Pause)), r.Routes(ofKind(effects, facts.MakeTemp))
	for _, h := range groupHazards(slices.Concat(effects, changes), func(e *facts.Effect) bool { return disturbsTests(r, e) }) {
		makers := r.Routes(h)
		for _, test := range inOrder(makers) {
			if h.kind() != facts.WriteFile || temp[test] == nil {
				d.add(test.Name, makers[test], parallel[test] != nil)
			}
		}
	}
	return d
}

func (d *disturbances) add(test string, route *facts.Route, parallel bool) {
	switch e := route.Effect; {
	case e.Kind == facts.MeasureProcess && (parallel || e.Callee.Name() == "NumGoroutine"):
		// A paused test has a goroutine too, which goleak knows to pass over.
		d.always = cmp.Or(d.always, because(e.Pos(), "%s calls %s, which would see the suite; do that once, in TestMain", test, e.Callee.Name()))
	case e.Target != nil && e.HasUnseenUsers() && (parallel || !route.Late || e.Ends()):
		d.always = cmp.Or(d.always, because(e.Pos(), "%s may leave %s changed, which any code may notice; undo that change in a cleanup, in a sequential test", test, e.Target.Name))
	case e.Target == nil || d.changed[e.Target] != nil:
	case parallel:
		d.changed[e.Target] = because(e.Pos(), "the suite uses %s, which the parallel test %s changes; make that test sequential, and undo the change in a cleanup", e.Target.Name, test)
	case !route.Late:
		d.changed[e.Target] = because(e.Pos(), "the suite uses %s, which %s may leave changed; undo that change in a cleanup", e.Target.Name, test)
	}
}

func (d *disturbances) check(c *candidate) *Reason {
	return cmp.Or(d.always, firstReason(c.uses, func(v *facts.Holder) *Reason { return d.changed[v] }))
}
