package work

import (
	"testing"

	"github.com/onsi/ginkgo/v2"
	testify "github.com/stretchr/testify/suite"

	"github.com/parasuite/parasuite/suite"
)

// floor is the least that does the job: it allocates nothing of its own.
func floor(t *testing.T) {
	t.Cleanup(teardown)
	if *subtests > 0 {
		t.Run("TestTable", floorTests)
		return
	}
	for _, name := range names {
		t.Run(name, floorTest)
	}
}

func floorTests(t *testing.T) {
	for _, name := range names {
		t.Run(name, floorTest)
	}
}

func floorTest(t *testing.T) {
	if *sleep > 0 {
		t.Parallel()
	}
	hook()
	t.Cleanup(teardown)
	hook()
}

type ours[T any] struct{ *suite.Suite[T, struct{}] }

func (*ours[T]) SuiteOptions() suite.Options { return suite.Options{Parallel: *sleep > 0} }
func (*ours[T]) SetupSuite()                 {}
func (*ours[T]) TearDownSuite()              { teardown() }
func (*ours[T]) SetupTest()                  { hook() }
func (*ours[T]) TearDownTest()               { teardown() }
func (*ours[T]) SetupSubTest()               { hook() }
func (*ours[T]) TearDownSubTest()            { teardown() }

type oursTable struct{ ours[oursTable] }

func (s *oursTable) TestTable() {
	for _, name := range names {
		s.Run(name, func(*oursTable) { hook() })
	}
}

type basic struct{ suite.Basic }

func (*basic) SuiteOptions() suite.Options { return suite.Options{Parallel: *sleep > 0} }
func (*basic) SetupSuite()                 {}
func (*basic) TearDownSuite()              { teardown() }
func (*basic) SetupTest()                  { hook() }
func (*basic) TearDownTest()               { teardown() }
func (*basic) SetupSubTest()               { hook() }
func (*basic) TearDownSubTest()            { teardown() }

type basicTable struct{ basic }

func (s *basicTable) TestTable() {
	for _, name := range names {
		s.Run(name, func(*basicTable) { hook() })
	}
}

type theirs struct{ testify.Suite }

func (*theirs) SetupSuite()      {}
func (*theirs) TearDownSuite()   { teardown() }
func (*theirs) SetupTest()       { hook() }
func (*theirs) TearDownTest()    { teardown() }
func (*theirs) SetupSubTest()    { hook() }
func (*theirs) TearDownSubTest() { teardown() }

type theirsTable struct{ theirs }

func (s *theirsTable) TestTable() {
	for _, name := range names {
		s.Run(name, hook)
	}
}

func init() {
	parasuites[1] = func(t *testing.T) { suite.Run(t, new(oursTable)) }
	basics[1] = func(t *testing.T) { suite.Run(t, new(basicTable)) }
	testifies[1] = func(t *testing.T) { testify.Run(t, new(theirsTable)) }
}

// ginkgoSpecs repeats within one call of RunSpecs, which Ginkgo allows only once.
func ginkgoSpecs(t *testing.T) {
	ginkgo.AfterSuite(teardown)
	for range *repeat {
		ginkgo.Describe("suite", func() {
			ginkgo.BeforeEach(hook)
			ginkgo.AfterEach(teardown)
			for _, name := range names {
				ginkgo.It(name, hook)
			}
		})
	}
	ginkgo.RunSpecs(t, "work")
}
