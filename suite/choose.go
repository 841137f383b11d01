package suite

import (
	"testing"

	"github.com/parasuite/parasuite/internal/selection"
)

// unasked has an entry for each test that a suite is running on: the names that
// were not given to t.Run, because -run or -skip would have had them refused.
var unasked table[*testing.T, []string]

// choose picks the methods to run, and reports whether there are any.
func (r *run) choose() bool {
	var err error
	if r.settings, err = selection.Read(); err != nil {
		return !r.fail(err)
	}
	earlier, second := unasked.swap(r.t, nil)
	r.first = !second
	r.ask(earlier) // Go numbers repeated names, refused or not, and patterns see the number

	var refused []string
	r.chosen, refused = r.settings.Choose(selection.Suite{
		Test: r.t.Name(), Type: r.layout.Name(), Methods: r.tests, Nested: r.root.level.Nested(), Second: second,
	})
	if len(r.chosen) == 0 {
		refused = r.reportNone(refused)
	}
	unasked.swap(r.t, refused)
	return len(r.chosen) > 0
}

// reportNone says that nothing runs, and returns the names still unasked.
func (r *run) reportNone(refused []string) []string {
	if len(r.tests) == 0 {
		r.root.level.Logf("%s has no test methods, so no hook runs", r.layout.Name())
	} else {
		r.root.level.Logf("no test of %s is selected, so no hook runs", r.layout.Name())
	}
	if len(refused) == 0 {
		return nil
	}
	r.ask(refused[:1]) // without it, Go does not warn that there are no tests to run
	return refused[1:]
}

// ask gives t.Run names that it is expected to refuse.
func (r *run) ask(names []string) {
	for _, name := range names {
		ran := false
		r.t.Run(name, func(t *testing.T) { ran = true; t.FailNow() })
		if ran {
			r.root.level.Errorf("%s was not run, because another subtest of %s has that name: give the suite a t.Run of its own", name, r.t.Name())
		}
	}
}
