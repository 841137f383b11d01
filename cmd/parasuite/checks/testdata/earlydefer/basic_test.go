package earlydefer

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

func TestOnBasic(t *testing.T) { suite.Run(t, new(OnBasic)) }

type OnBasic struct{ suite.Basic }

func (s *OnBasic) tidy() {}

func (s *OnBasic) TestDefer() {
	defer s.tidy() // want `use s.Cleanup$`
	s.Run("a", func(s *OnBasic) { s.Parallel() })
}
