package rawparallel

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Silent struct {
	*suite.Suite[Silent, struct{}]
}

func TestSilent(t *testing.T) {
	suite.Run(t, new(Silent))
	suite.Run(t, new(WithLimit))
}

func (s *Silent) TestNoControls() { s.T().Parallel() }

type Indifferent struct{ suite.Basic }

func (*Indifferent) SuiteOptions() suite.Options {
	return suite.Options{Inherit: true, TearDownFirst: true}
}

func (s *Indifferent) TestRaw() { s.T().Parallel() }
