package cleanupstop

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/suite"
)

type Reported struct {
	*suite.Suite[Reported, struct{}]
}

func (s *Reported) check() { s.Require().True(true) }

func (s *Reported) TestSubtests() {
	s.T().Cleanup(func() { s.Fatal() }) // want `^Go drops the report of a test with parallel subtests if s.Fatal stops it in this cleanup: use the suite's Cleanup$`
	s.T().Cleanup(s.check)              // want `if s.Require\(\).True stops it`
	s.Run("a", func(s *Reported) { s.Parallel() })
}

func (s *Reported) TestPlainSubtests() {
	s.T().Run("a", func(t *testing.T) { t.Parallel() })
	s.T().Cleanup(func() { defer s.Skip() }) // want `if s.Skip stops it`
}

func open(t *testing.T) {
	t.Cleanup(func() { require.True(t, true) })
}

func (s *Reported) TestNoFix() {
	open(s.T()) // want `if require.True stops it .* \(reported_test.go:29, reached through open\)$`
	s.Run("a", func(s *Reported) { s.Parallel() })
}

type OnBasic struct{ suite.Basic }

func TestOnBasic(t *testing.T) { suite.Run(t, new(OnBasic)) }

func (*OnBasic) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }

func (s *OnBasic) SetupSuite() {
	s.T().Cleanup(func() { s.Require().True(true) }) // want `Go drops the report`
}

func (s *OnBasic) TestNothing() {}
