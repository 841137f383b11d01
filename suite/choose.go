package suite

import (
	"fmt"
	"sync"
	"testing"

	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/selection"
	"github.com/parasuite/parasuite/internal/stack"
)

// A history is what the runs on one test have left for the next.
type history struct {
	mu      sync.Mutex
	runs    map[site]int
	chosen  bool     // one has chosen its methods
	unasked []string // the names that were not given to t.Run, because -run or -skip would have had them refused
}

// A site is a call of Run in the source, for one type.
type site struct {
	none any // a nil instance
	line stack.Line
}

func (r *run) site() site { return site{r.none, r.caller.Line()} }

// count returns how many runs a site has made.
func (h *history) count(s site) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.runs[s]
}

// histories has an entry for each test that a suite is running on.
var histories syncMap[*testing.T, *history]

// enter gives the run its history, and its number there.
func (r *run) enter() {
	r.history, r.first = histories.add(r.t, &history{runs: map[site]int{}})
	r.history.mu.Lock()
	defer r.history.mu.Unlock()
	r.history.runs[r.site()]++
	r.number = r.history.runs[r.site()]
}

// swapUnasked replaces the unasked names, and reports whether they have been set before.
func (h *history) swapUnasked(names []string) (old []string, ok bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	old, ok, h.unasked, h.chosen = h.unasked, h.chosen, names, true
	return old, ok
}

// choose applies -run, -skip and the filters, and reports whether a method is left.
func (r *run) choose() bool {
	var err error
	if r.settings, err = selection.Read(); err != nil {
		return !r.fail(err)
	}
	if r.step != nil {
		r.chooseStep()
		return true
	}
	earlier, second := r.history.swapUnasked(nil)
	r.ask(earlier) // Go numbers repeated names, refused or not, and patterns see the number

	r.described = selection.Suite{Test: r.t.Name(), Type: r.layout.Name(), Methods: r.tests, Nested: r.suite.Nested(), Second: second}
	r.choice = r.settings.Choose(r.described)
	return r.reportChoice()
}

// arrange applies the shard and the order, which depend on the options, and reports
// whether a method is left.
func (r *run) arrange() bool {
	if r.step != nil {
		return true
	}
	r.settings.Arrange(&r.choice, r.described, r.options.Ordered)
	return r.reportChoice()
}

// reportChoice says what has been left out since its last call, and reports whether
// a method is left.
func (r *run) reportChoice() bool {
	c, level := &r.choice, &r.root.level
	if flags.Verbose() {
		for _, o := range c.LeftOut {
			level.Logf("%s leaves out %d of the %d methods of %s", o.By, o.Count, len(r.tests), r.layout.Name())
		}
	}
	c.LeftOut = nil
	if len(r.tests) == 0 {
		level.Logf("%s has no test methods, so no hook runs", r.layout.Name())
	} else if len(c.Chosen) == 0 {
		level.Logf("no test of %s is selected, so no hook runs", r.layout.Name())
	}
	if len(c.Chosen) == 0 && len(c.Refused) > 0 {
		r.ask(c.Refused[:1]) // without it, Go does not warn that there are no tests to run
		c.Refused = c.Refused[1:]
	}
	r.history.swapUnasked(c.Refused)
	return len(c.Chosen) > 0
}

// logOrder says how to replay the order of a shuffled suite that has failed. Paused
// tests overlap in no fixed order, unless they run one at a time.
func (r *run) logOrder() {
	if !r.settings.Shuffled || r.step != nil || r.options.Ordered || len(r.choice.Chosen) == 0 || !r.t.Failed() {
		return
	}
	replay := fmt.Sprint("-testify.seed=", r.settings.Seed)
	if r.root.level.Node().State().HasPaused {
		replay += " -parallel 1"
	}
	r.root.level.Logf("the tests of %s were shuffled: replay their order with %s", r.layout.Name(), replay)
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
