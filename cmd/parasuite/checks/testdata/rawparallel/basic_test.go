package rawparallel

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

func TestOnBasic(t *testing.T) { suite.Run(t, new(OnBasic)) }

type OnBasic struct{ suite.Basic }

func (*OnBasic) SuiteOptions() suite.Options { return suite.Options{Timeout: 1} }

func (s *OnBasic) TestPause() {
	s.T().Parallel() // want `SuiteOptions cannot see`
}
