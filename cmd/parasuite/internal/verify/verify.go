// Package verify checks a migration by running tests before and after it. It
// makes the plan step back wherever they differ, and go further where reading
// could not tell and a run shows that time is saved.
//
// Each package has a [check]. That runs the tests as they are, for a baseline,
// and then runs the plan, which reaches the go command as an overlay, in two
// rounds. The plain round has every test. The stress round has those that are
// to overlap, shuffled and under the race detector. What differs from the
// baseline is a [fault]. A round first makes sure that the tests do not show the
// fault as they are. Then the suite in which it shows steps back, or, if that
// suite cannot, a [search] finds the cause by experiment. The package is done
// when both rounds are clean for one and the same plan.
package verify

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/progress"
)

// A Job is a plan to verify.
type Job struct {
	Workspace *load.Workspace
	Families  []*plan.Family
	Flags     gotest.Flags
	// Slots is the number to try for DefaultParallel. It is 0 without -parallel.
	Slots int
	// Cores is the number of slots that go test has by default.
	Cores  int
	Status *progress.Line
	// Rewrite returns the contents that Families give to files now, by name.
	Rewrite func() (map[string][]byte, error)
}

// A Result is what there is to say besides the choices, which are in the plan.
type Result struct {
	Packages []Package // those with tests
	Notes    []Note
	Suites   map[*plan.Suite]Suite
}

// A Package is one whose tests were run.
type Package struct {
	Dir           string
	Before, After Time
	// Overlaps says that more tests run at once. If not, the tests' times differ only by chance.
	Overlaps bool
	Slots    int // the argument of the DefaultParallel that it gets, or 0
}

// A Note is about a package, and no one suite.
type Note struct{ Dir, Text string }

// A Time is that from an edit of the tests to their verdict.
type Time struct{ Build, Tests time.Duration }

// A Suite is what the runs have shown of one suite.
type Suite struct {
	Tests, Unchecked int // of the latter, a run proves nothing
	// InTurn is the most that could be saved if the tests that still run one by one overlapped.
	InTurn time.Duration
}

// ErrInterrupted is the error when the context ends.
var ErrInterrupted = errors.New("interrupted")

// Run takes the packages that the plan concerns, one at a time, and changes the
// plan until their tests behave as before.
func (j *Job) Run(ctx context.Context) (*Result, error) {
	byDir := subjects(j.Workspace, j.Families, j.Slots > 0)
	var testers []*tester
	for i, dir := range slices.Sorted(maps.Keys(byDir)) {
		testers = append(testers, newTester(ctx, j, dir, fmt.Sprintf("package %d of %d", i+1, len(byDir)), byDir[dir]))
	}
	// A family may span packages, so one of them can undo what another relied on.
	for {
		i := slices.IndexFunc(testers, func(t *tester) bool { return t.check.due() != nil })
		if i < 0 {
			return result(testers)
		}
		if err := testers[i].check.run(); err != nil {
			return nil, err
		}
	}
}

func result(testers []*tester) (*Result, error) {
	r := &Result{Suites: map[*plan.Suite]Suite{}}
	for _, t := range testers {
		for _, s := range t.check.suites {
			sum, here := r.Suites[s.Suite], t.check.summary(s)
			r.Suites[s.Suite] = Suite{sum.Tests + here.Tests, sum.Unchecked + here.Unchecked, sum.InTurn + here.InTurn}
		}
		for _, text := range t.notes() {
			r.Notes = append(r.Notes, Note{t.dir, text})
		}
		if len(t.check.baseline.Tests) > 0 {
			p, err := t.timed()
			if err != nil {
				return nil, err
			}
			r.Packages = append(r.Packages, p)
		}
	}
	return r, nil
}
