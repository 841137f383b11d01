package cleanupstop

import "github.com/parasuite/parasuite/suite"

type Silent struct{ suite.Basic }

func (s *Silent) TestSuitesCleanup() {
	s.Cleanup(func() { s.Fatal() })
	s.Run("a", func(s *Silent) { s.Parallel() })
}

func (s *Silent) TestGoesOn() {
	s.T().Cleanup(func() { s.True(true) })
	s.Run("a", func(s *Silent) { s.Parallel() })
}

func (s *Silent) TestItselfParallel() {
	s.Parallel()
	open(s.T())
}

func (s *Silent) TestSequentialSubtest() {
	s.T().Cleanup(func() { s.Fatal() })
	s.Run("a", func(s *Silent) {
		s.Run("b", func(s *Silent) { s.Parallel() })
	})
}
