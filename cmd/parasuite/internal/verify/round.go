package verify

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

const (
	// maxBaselines is how often all of a round's tests may be run as they are.
	maxBaselines = 3
	// minPatience is how long a run may stand still, beyond what its baseline
	// gives it, before it counts as hung.
	minPatience = 15 * time.Second
	// raceSlowdown is about the most that the race detector multiplies CPU time by.
	raceSlowdown = 10
)

// varies is the result of a test whose runs disagree, or that is in only some.
const varies gotest.Result = "varies"

// A request asks for one call of go test.
type request struct {
	purpose  string
	after    bool // with the plan applied
	busy     bool // while other work competes for the cores
	sampled  bool // for its CPU time
	flags    gotest.Flags
	repeat   gotest.Repeat
	patience time.Duration
}

// A round is one way to run a package's tests, and what they do in that way as they are.
type round struct {
	name   string
	test   func(request) (*gotest.Run, error)
	unitOf func(test string) string
	flags  gotest.Flags

	first      *gotest.Run // the package's first baseline
	baselines  []*gotest.Run
	results    map[string]gotest.Result
	excluded   map[string]kind          // the units that hang or crash, and so are left out
	racy       map[string]bool          // the units that race
	known      map[key]bool             // other faults that are not the plan's
	triedAlone map[string]bool          // the units that have been run by themselves
	history    tally                    // of the runs without the change, in either round
	quickest   map[string]time.Duration // the least time in which each test has passed

	// These are of the latest run of the plan.
	last   *gotest.Run
	wanted []string // its top-level tests; nil for all
	repeat gotest.Repeat

	cleanFor string // the state of the plan in which the round last had no fault
}

func newRound(name string, test func(request) (*gotest.Run, error), flags gotest.Flags, unitOf func(string) string) *round {
	return &round{
		name: name, test: test, flags: flags, unitOf: unitOf,
		excluded: map[string]kind{}, racy: map[string]bool{}, known: map[key]bool{}, triedAlone: map[string]bool{},
		history: tally{}, quickest: map[string]time.Duration{},
	}
}

// inherit takes the baseline of another round, until a fault calls for one of its own.
func (r *round) inherit(other *round) {
	r.first, r.results, r.excluded, r.known = other.first, maps.Clone(other.results), maps.Clone(other.excluded), maps.Clone(other.known)
	r.history = other.history
}

// learnFrom takes over what the other round has found to vary, hang or crash since.
func (r *round) learnFrom(other *round) {
	maps.Copy(r.excluded, other.excluded)
	r.noteVarying(other.results)
}

// errCannotRun means that the tests do not run as they are.
var errCannotRun = errors.New("the tests must run as they are first")

// run makes one call of go test, for the units in wanted, or for all if that is nil.
func (r *round) run(req request, wanted []string) (*gotest.Run, error) {
	req.flags = r.flags
	if r.first != nil {
		req.flags, req.patience = withLongTimeout(req.flags), r.patience()
	}
	req.flags = selection{r.first, wanted, slices.Collect(maps.Keys(r.excluded))}.apply(req.flags)
	run, err := r.test(req)
	if err == nil {
		r.discountFailures(run)
	}
	return run, err
}

// withLongTimeout leaves it to the round's patience to end a run. The user's
// -timeout is meant for one run without the race detector, and not for a series.
func withLongTimeout(flags gotest.Flags) gotest.Flags {
	if timeout, _ := flags.Lookup("timeout"); timeout == "0" {
		return flags
	}
	return flags.With("timeout", "24h")
}

func (r *round) patience() time.Duration {
	patience := minPatience + 2*r.first.Duration()
	if r.flags.Has("race") {
		patience += raceSlowdown * r.first.CPU()
	}
	return patience
}

// runPlan runs the plan on some top-level tests, or on all if wanted is nil.
func (r *round) runPlan(wanted []string, repeat gotest.Repeat) (faults []fault, err error) {
	r.wanted, r.repeat = wanted, repeat
	if r.last, err = r.run(request{purpose: r.name, after: true, repeat: repeat}, wanted); err != nil {
		return nil, err
	}
	return r.faults(), nil
}

// runBaseline runs the tests as they are. A test that hangs or crashes would
// hide what the others do, so it starts again without that.
func (r *round) runBaseline(repeat gotest.Repeat) (*gotest.Run, error) {
	for {
		run, err := r.run(request{purpose: r.name + ", without the change", sampled: r.first == nil, repeat: repeat}, r.wanted)
		if err != nil {
			return nil, err
		} else if run.Ending == gotest.NotBuilt {
			return nil, fmt.Errorf("%w:\n%s", errCannotRun, strings.TrimSpace(run.Output))
		} else if complaint := run.BadFlag(); complaint != "" {
			return nil, fmt.Errorf("%w:\n%s", errCannotRun, complaint)
		}
		if r.noteRaces(run); !r.exclude(accident(run)) {
			r.merge(run)
			return run, nil
		}
	}
}

// exclude notes what has cut a baseline short, and reports whether it has
// thereby ruled out more tests.
func (r *round) exclude(faults []fault) bool {
	before := len(r.excluded)
	for _, f := range faults {
		for _, test := range f.tests {
			r.excluded[r.unitOf(test)] = f.kind
		}
		if len(f.tests) == 0 {
			r.known[f.key()] = true
		}
	}
	return len(r.excluded) > before
}

func (r *round) noteRaces(run *gotest.Run) {
	for _, f := range races(run) {
		r.known[f.key()] = true
		for _, test := range f.tests {
			r.racy[r.unitOf(test)] = true
		}
	}
}

func (r *round) merge(run *gotest.Run) {
	results := resultsOf(run)
	r.history.add(run.Tests)
	if r.baselines = append(r.baselines, run); r.first == nil {
		r.first, r.results = run, results
	}
	for _, names := range []map[string]gotest.Result{r.results, results} {
		for name := range names {
			if r.results[name] != results[name] && results[name] != onlyRaced && r.isWanted(name) {
				r.results[name] = varies
			}
		}
	}
	if failsOutsideTests(run) {
		r.known[key{kind: failedOutside}] = true
	}
}

// noteVarying takes over those of results that vary.
func (r *round) noteVarying(results map[string]gotest.Result) {
	for name, result := range results {
		if result == varies {
			r.results[name] = varies
		}
	}
}

func (r *round) isWanted(test string) bool {
	return r.exclusion(test) == "" && (r.wanted == nil || slices.Contains(r.wanted, gotest.Root(test)))
}

// exclusion returns the excluded unit that test is or is in, or "".
func (r *round) exclusion(test string) string {
	for _, name := range prefixes(test) {
		if r.excluded[name] != "" {
			return name
		}
	}
	return ""
}

// doubt says why the baseline of a test is no good, or returns "" if it passes.
func (r *round) doubt(test string) string {
	switch unit := r.exclusion(test); {
	case unit != "":
		return unit + " " + string(r.excluded[unit])
	case r.racy[test]:
		return test + " " + string(raced)
	case r.results[test] == gotest.Pass:
		return ""
	}
	return test + " " + string(kindOf(r.results[test]))
}
