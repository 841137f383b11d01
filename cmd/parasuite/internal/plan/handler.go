package plan

import (
	"go/ast"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// advanceWrites looks for closures that are made before the field which they use is set:
//
//	router.Use(s.withUser)
//	s.user = "ann"
//
// A trace lists a closure where it is made, as if it read the last test's user. If
// nothing calls it before the write, the flow gets the write first.
func (p fields) advanceWrites(s *Suite, f *flow) {
	for i, write := range f.accesses {
		if write.Op != model.Write || write.Repeated || runsLater(write) || write.Scope.Instance.Level == model.SuiteLevel {
			continue
		}
		first := i
		for first > 0 && isStoredBefore(f.accesses[first-1], write) {
			first--
		}
		if first < i && !p.mayRunBefore(p.events(s), f.accesses[first:i], write) {
			copy(f.accesses[first+1:], f.accesses[first:i])
			f.accesses[first] = write
		}
	}
}

// isStoredBefore reports whether e is in a closure whose maker is sure to go on to write.
func isStoredBefore(e, write *model.Event) bool {
	return e.Scope.In(model.Stored) != nil && e.Scope.In(model.Goroutine) == nil &&
		e.Scope.Instance == write.Scope.Instance && e.Index < write.Index && settles(write, e)
}

// mayRunBefore reports whether the closures that hold accesses may be called before write.
func (p fields) mayRunBefore(events, accesses []*model.Event, write *model.Event) bool {
	var closures []ast.Node
	for _, e := range accesses {
		for scope := range e.Scope.Outward() {
			if scope.Kind == model.Stored {
				closures = append(closures, scope.Site)
			}
		}
	}
	flow := p.facts.ClosureFlow(closures, model.Functions(eventsOf(events, write.Scope.Instance, write.Index)))
	return slices.ContainsFunc(events[accesses[0].Index:write.Index], func(e *model.Event) bool {
		// A helper within a helper may be listed as a summary, without its calls.
		nested := e.Op == model.Enter && e.Scope.Kind == model.Helper && e.Scope.Parent != e.Scope.Body()
		return e.Scope.In(model.Stored) == nil && (nested || flow.MayBeCalledBy(e))
	})
}
