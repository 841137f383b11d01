// Package sharing says what the tests of a suite have in common, as far as
// reading shows it. It decides nothing: package plan chooses among the options.
//
// It has to be sure only that it misses nothing. Where it cannot tell, it says
// that something may be shared, and then a process for each test, checked by a
// run, takes the place of more reading.
package sharing

import (
	"cmp"
	"go/token"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/reach"
)

// A Reading is what the code of one suite shows. Each finding is nil if the code
// shows nothing of that kind.
type Reading struct {
	// Order is a sign that a test relies on an earlier one.
	Order *Finding
	// Outside is a database, a port or a file that all tests use, and that no
	// process of their own would keep apart.
	Outside *Finding
	// Serial has the tests that surely use such a thing, or run a suite, by name.
	Serial map[string]*Finding
	// Rivals lists sets of other tests that may use one such thing. If one of them
	// fails in parallel, the others may have passed by luck.
	Rivals [][]string
	// Memory is anything else that the tests may share, if they run in one process.
	Memory *Finding
	// Setup is what must not be done again in a process for each test.
	Setup *Finding

	// Neighbours is what other tests of the binary change, and the suite may notice
	// if it runs later than it did, in the same process.
	Neighbours *Finding
	// Companions is what the suites of its own entry functions change, even for a while.
	Companions *Finding
	// Alone is why the suite must not run beside other suites in one process, and
	// AloneIsolated why it must not even if each test has a process of its own.
	Alone, AloneIsolated *Finding
	// Lingering is what other tests would notice of the suite's setup, if they ran
	// before the suite has ended.
	Lingering *Finding
}

// A Finding is a cause, with its place and its remedy.
type Finding struct {
	Pos           token.Pos
	Cause, Remedy string
}

// A Suite is a suite to read.
type Suite struct {
	*model.Suite
	Runners []*model.Func // the functions that pass it to Run, and all that lead to them
	InG     []*types.Var  // its fields that move to G
}

// A Reader reads the suites of one program. It is not safe for concurrent use.
type Reader struct {
	prog     *model.Program
	index    *reach.Index
	words    wording
	binaries map[string]*binary // by the path of the package under test
}

// NewReader returns a reader of prog, whose positions are in fset.
func NewReader(fset *token.FileSet, prog *model.Program, x *facts.Facts) *Reader {
	return &Reader{prog, reach.NewIndex(prog, x), wording{fset}, map[string]*binary{}}
}

// Read returns what the code of s shows.
func (r *Reader) Read(s Suite) *Reading {
	c := r.codeOf(s)
	world := newOutside(c)
	reading := &Reading{Order: findOrder(c), Outside: world.common(), Serial: world.serial(), Setup: world.riskySetup()}
	reading.Rivals = world.rivals()
	reading.Memory = findMemory(c, world, reading.Serial)
	reading.Neighbours, reading.Companions = c.neighbours(), c.companions()
	reading.Alone, reading.AloneIsolated = findAlone(c, world, reading.Neighbours)
	reading.Lingering = cmp.Or(reading.Setup, c.explain(c.to(reach.Unsure, reach.NeedSequence, reach.Serve, reach.Background).First(c.suiteHooks)), r.held(c))
	return reading
}
