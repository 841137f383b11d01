package processstate

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

func TestOnBasic(t *testing.T) { suite.Run(t, new(OnBasic)) }

type OnBasic struct{ suite.Basic }

func (s *OnBasic) TestSetenv() {
	s.Parallel()
	s.Setenv("A", "b") // want `s.Setenv fails in a parallel test`
}
