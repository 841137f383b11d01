package suite

import "github.com/parasuite/parasuite/internal/limit"

// A Limit caps how many tests use a scarce thing at once, across all suites of
// the test binary. Tests take it with [Suite.Acquire].
type Limit struct {
	limit *limit.Limit
}

// NewLimit returns a limit of n tests at a time. The name is for messages. If n
// is below 1, every test that acquires the limit fails.
//
// A limit in a package variable also counts across the processes of isolated tests.
// Any other limit fails an isolated test that acquires it.
func NewLimit(name string, n int) *Limit { return &Limit{limit.New(name, n)} }

// Acquire waits for one unit of each limit. The test holds them until its
// teardown hooks, and all cleanups registered after the call, have run. A limit
// that the test or an ancestor holds is not taken again.
//
// To rule out deadlock at any -parallel, a holder never pauses, so its subtests
// run one by one, as do the tests of a suite that acquires in SetupSuite. And a
// test fails if it calls
//   - Parallel after Acquire, unless it is parallel already or Serial;
//   - Acquire after it has started a parallel subtest;
//   - Acquire for a limit that was created before one that it or an ancestor
//     holds. Within one call the order does not matter.
//
// The test also fails if its context is cancelled before it has all the units.
// Like Parallel, Acquire must be called from the test's own goroutine.
func (s *Suite[T, G]) Acquire(limits ...*Limit) { s.bound().acquire(limits) }

func (s *scope) acquire(limits []*Limit) {
	inner := make([]*limit.Limit, len(limits))
	for i, l := range limits {
		if l != nil {
			inner[i] = l.limit
		}
	}
	s.level.Acquire(inner)
}
