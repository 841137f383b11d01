package bubble

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/suite"
)

type Silent struct{ suite.Basic }

func (s *Silent) TestOwnT() {
	t := s.T()
	synctest.Test(t, func(t *testing.T) {
		require.NoError(t, t.Context().Err())
		s.True(true)
		go s.Fatal() // This is for gostop.
		s.Cleanup(func() { s.Require().True(true) })
	})
	s.Require().NoError(s.Context().Err())
}

func (s *Silent) TestInSubtest() {
	s.Run("a", func(s *Silent) {
		synctest.Test(s.T(), func(t *testing.T) { t.Fatal() })
	})
}
