package outerinstance

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

func TestOnBasic(t *testing.T) { suite.Run(t, new(OnBasic)) }

type OnBasic struct{ suite.Basic }

func (s *OnBasic) TestOuter() {
	s.Run("a", func(*OnBasic) {
		s.True(true) // want `s.True reports to`
	})
	s.Run("base", func(*suite.Basic) {
		s.Require().True(true) // want `s.Require\(\).True stops`
	})
	s.Run("own", func(s *suite.Basic) { s.True(true) })
	s.Run("refused, and so never run", func() { s.True(true) })
}
