package earlydefer

import (
	"os"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type InOrder struct{ suite.Basic }

func TestInOrder(t *testing.T) {
	defer os.Remove("a")
	suite.Run(t, new(InOrder))
}

func (*InOrder) SuiteOptions() suite.Options {
	return suite.Options{TearDownFirst: true, Ordered: true}
}

func (s *InOrder) TestParallelDoesNothing() { s.Parallel() }

func (s *InOrder) TearDownTest() { s.NoFileExists("b") }

// As a cleanup, the call would come after TearDownTest, so there is no fix.
func (s *InOrder) TestNoFix() {
	defer os.Remove("b") // want `runs before the parallel subtests`
	s.Run("a", func(s *InOrder) { s.Parallel() })
}
