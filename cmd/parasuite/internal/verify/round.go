package verify

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

const (
	// maxBaselines is how often the tests may be run as they are, to tell a
	// test that varies from one that the plan has changed.
	maxBaselines = 3
	// minPatience is how long a run may stand still, beyond what its baseline
	// gives it, before it counts as hung.
	minPatience = 15 * time.Second
)

// varies is the result of a test whose runs disagree, or that is in only some.
const varies gotest.Result = "varies"

// A request asks for one run of a package's tests.
type request struct {
	after    bool // with the plan applied
	flags    gotest.Flags
	patience time.Duration
}

// A round is one way to run a package's tests, and their baseline in that way.
type round struct {
	test     func(request) (*gotest.Run, error)
	flags    gotest.Flags
	patience time.Duration // for the baseline
	omitted  []string      // top-level tests that the round has no use for

	baselines   int
	first, last *gotest.Run // the first baseline, and the latest run of the plan
	results     map[string]gotest.Result
	excluded    map[string]kind // top-level tests that spoil a run as they are, and how
	known       map[key]bool    // faults that are not the plan's
}

func newRound(test func(request) (*gotest.Run, error), flags gotest.Flags) *round {
	return &round{test: test, flags: flags, excluded: map[string]kind{}, known: map[key]bool{}}
}

// errCannotRun means that the tests do not run as they are.
var errCannotRun = errors.New("the tests must run as they are first")

// addBaseline runs the tests as they are. A test that races, hangs or crashes
// would hide what the others do, so it starts again without that.
func (r *round) addBaseline() error {
	for {
		run, err := r.test(request{flags: r.skipping(nil), patience: r.patience})
		if err != nil {
			return err
		} else if run.Ending == gotest.NotBuilt {
			return fmt.Errorf("%w:\n%s", errCannotRun, strings.TrimSpace(run.Output))
		} else if complaint := run.BadFlag(); complaint != "" {
			return fmt.Errorf("%w:\n%s", errCannotRun, complaint)
		}
		if !r.exclude(accidents(run)) {
			r.merge(run)
			return nil
		}
	}
}

// exclude notes the faults of a baseline, and reports whether it has thereby
// ruled out more tests.
func (r *round) exclude(faults []fault) bool {
	before := len(r.excluded)
	for _, f := range faults {
		for _, test := range f.tests {
			r.excluded[gotest.Root(test)] = f.kind
		}
		if len(f.tests) == 0 {
			r.known[f.key()] = true
		}
	}
	return len(r.excluded) > before
}

func (r *round) merge(run *gotest.Run) {
	results := resultsOf(run)
	if r.baselines++; r.baselines == 1 {
		r.first, r.results = run, results
	}
	for _, names := range []map[string]gotest.Result{r.results, results} {
		for name := range names {
			if r.results[name] != results[name] {
				r.results[name] = varies
			}
		}
	}
	if failsOutsideTests(run) {
		r.known[key{kind: failedOutside}] = true
	}
}

// resultsOf returns the result of each test in a run, which may repeat them.
func resultsOf(run *gotest.Run) map[string]gotest.Result {
	results, times := map[string]gotest.Result{}, map[string]int{}
	for _, t := range run.Tests {
		if times[t.Name]++; times[t.Name] == 1 {
			results[t.Name] = t.Result
		} else if results[t.Name] != t.Result {
			results[t.Name] = varies
		}
	}
	for name, n := range times {
		if n != times[gotest.Root(name)] {
			results[name] = varies
		}
	}
	return results
}

// try runs the plan, without the omitted top-level tests.
func (r *round) try(omitted []string) (err error) {
	r.last, err = r.test(request{after: true, flags: r.skipping(omitted), patience: minPatience + 2*r.first.Duration()})
	return err
}

// skipping returns the round's flags, with a -skip that also covers the
// top-level tests that are not to run.
func (r *round) skipping(omitted []string) gotest.Flags {
	names := slices.Concat(omitted, r.omitted, slices.Collect(maps.Keys(r.excluded)))
	if len(names) == 0 {
		return r.flags
	}
	slices.Sort(names)
	for i, name := range names {
		names[i] = regexp.QuoteMeta(name)
	}
	pattern := "^(" + strings.Join(slices.Compact(names), "|") + ")$"
	if theirs, _ := r.flags.Lookup("skip"); theirs != "" {
		pattern += "|" + theirs
	}
	return r.flags.With("skip", pattern)
}

// doubt says why the baseline of a test is no good, or returns "" if it passes.
func (r *round) doubt(test string) string {
	if kind, ok := r.excluded[gotest.Root(test)]; ok {
		return gotest.Root(test) + " " + string(kind)
	}
	if r.baselines == 0 || slices.Contains(r.omitted, gotest.Root(test)) || r.results[test] == gotest.Pass {
		return ""
	}
	return test + " " + string(kindOf(r.results[test]))
}
