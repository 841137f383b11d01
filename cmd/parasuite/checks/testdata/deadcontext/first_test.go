package deadcontext

import (
	"context"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type First struct{ suite.Basic }

func TestFirst(t *testing.T) { suite.Run(t, new(First)) }

func (*First) SuiteOptions() suite.Options { return suite.Options{TearDownFirst: true, Ordered: true} }

func (s *First) TestParallelDoesNothing() { s.Parallel() }

func (s *First) TearDownSuite() { drop(s.Context()) }

func (s *First) TearDownTest() {
	ctx := s.Context()
	drop(ctx)
	s.Run("in a hook", func(s *First) { drop(s.Context()) })
	s.Cleanup(func() { drop(ctx) }) // want `^ctx is already cancelled`
}

type FirstButPaused struct {
	suite.Basic
	ctx context.Context
}

func TestFirstButPaused(t *testing.T) { suite.Run(t, new(FirstButPaused)) }

func (*FirstButPaused) SuiteOptions() suite.Options { return suite.Options{TearDownFirst: true} }

func (s *FirstButPaused) SetupTest() { s.ctx = s.Context() }

func (s *FirstButPaused) TestPlain() { s.T().Run("a", func(t *testing.T) { t.Parallel() }) }

func (s *FirstButPaused) TearDownTest() {
	drop(s.ctx) // want `^s.ctx is already cancelled`
}

type MaybeFirst struct{ suite.Basic }

func TestMaybeFirst(t *testing.T) { suite.Run(t, new(MaybeFirst)) }

func (*MaybeFirst) SuiteOptions() suite.Options { return suite.Options{TearDownFirst: testing.Short()} }

func (s *MaybeFirst) TearDownSuite() { drop(s.Context()) }

type NotFirst struct {
	suite.Basic
	ctx context.Context
}

func TestNotFirst(t *testing.T) { suite.Run(t, new(NotFirst)) }

func (*NotFirst) SuiteOptions() suite.Options { return suite.Options{Parallel: testing.Short()} }

func (s *NotFirst) SetupSuite() { s.ctx = s.Context() }

func (s *NotFirst) TearDownSuite() {
	drop(s.ctx) // want `^s.ctx is already cancelled`
}
