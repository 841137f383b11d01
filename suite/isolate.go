package suite

import (
	"fmt"
	"path"

	"github.com/parasuite/parasuite/internal/isolate"
	"github.com/parasuite/parasuite/internal/shape"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// identity returns what tells this call of Run from all others, in any process of the binary.
func (r *run) identity() string {
	at := r.caller.Line()
	return fmt.Sprintf("%s %T %s:%d #%d", r.t.Name(), r.none, path.Base(at.File), at.Number, r.number)
}

// Step returns what a child must run of the suite, to come to this test.
func (s *scope) Step() (suite string, step isolate.Step) {
	step.Method, step.Value = s.level.Method(), shape.Fingerprint(s.run.original)
	for at := s; at != nil; at = at.parent {
		if at.row != nil {
			step.Row, step.HasRow = []byte(at.row.name), true
		}
	}
	return s.run.identity(), step
}

// findStep reports whether the suite is to run in this process. In that of an isolated
// test, only the suites that lead to the test are, and those that the test runs itself.
func (r *run) findStep() bool {
	order := isolate.Child
	if order == nil || order.Contains(r.t.Name()) {
		return true
	}
	step, ok := order.Path[r.identity()]
	if ok {
		order.Arrive()
		r.step = &step
	} else {
		unofficial.TestOf(r.t).SwapHasSubtests(true) // as if -run had refused its tests
	}
	return ok
}

// checkValue fails a child whose run is one of a loop's, and has another value than in the
// first process. A loop over a map does that, and some value would never be tested.
func (r *run) checkValue() {
	if r.step != nil && r.original != nil && r.history.count(r.site()) > 1 && r.step.Value != shape.Fingerprint(r.original) {
		r.root.level.Errorf("this call of Run is repeated on one t, and its value differs between processes (Options.Isolate): " +
			"give each run a t.Run with a name of its own")
	}
}

// chooseStep chooses the one method that leads to the isolated test, if there is one.
func (r *run) chooseStep() {
	for i, name := range r.tests {
		if name == r.step.Method {
			r.choice.Chosen = []int{i}
		}
	}
}

// isolate applies Options.Isolate, and reports whether the suite can run.
func (r *run) isolate() bool {
	var methods []string
	if r.options.Isolate {
		for _, i := range r.choice.Chosen {
			methods = append(methods, r.tests[i])
		}
	}
	err := r.suite.Place(r.step != nil, methods)
	return err == nil || !r.fail(err)
}

// tries returns how often a method or a row may have to be given to t.Run until it starts.
func (r *run) tries() int {
	if r.step == nil {
		return 1
	}
	return isolate.Child.Tries()
}
