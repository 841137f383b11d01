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
