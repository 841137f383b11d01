//go:build go1.21

package loopvar

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

func TestOnBasic(t *testing.T) { suite.Run(t, new(OnBasic)) }

type OnBasic struct{ suite.Basic }

func (s *OnBasic) TestLoop() {
	for _, n := range []int{1, 2} {
		s.Run("a", func(s *OnBasic) {
			s.Parallel()
			s.Positive(n) // want `last value of n`
		})
	}
}
