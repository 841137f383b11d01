package earlyclock

import (
	"context"
	"testing"
	"time"

	"github.com/parasuite/parasuite/suite"
)

type Silent struct {
	suite.Basic
	ctx context.Context
}

func TestSilent(t *testing.T) { suite.Run(t, new(Silent)) }

func (s *Silent) SetupTest() { s.ctx, _ = context.WithTimeout(s.Context(), time.Second) }

func (s *Silent) TestSequential() { use(s.ctx) }

func (s *Silent) TestStartedAgain() {
	late := time.After(time.Second)
	s.Parallel()
	late = time.After(time.Second)
	s.ctx, _ = context.WithTimeout(s.Context(), time.Second)
	use(s.ctx, late)
}

func (s *Silent) TestReset() {
	timer := time.NewTimer(time.Second)
	s.Parallel()
	timer.Reset(time.Second)
	<-timer.C
}

func (s *Silent) TestRunsOutOnPurpose() {
	ctx, _ := context.WithTimeout(s.Context(), time.Second)
	<-ctx.Done()
	s.Parallel()
	use(ctx)
}

func (s *Silent) TestOnlyUsedBefore() {
	ctx, cancel := context.WithTimeout(s.Context(), time.Second)
	use(ctx, s.ctx)
	s.Parallel()
	cancel()
}

func (s *Silent) TestCannotRunOutInThePause() {
	expired, _ := context.WithTimeout(s.Context(), 0)
	long := time.After(time.Hour)
	s.Parallel()
	use(expired, long)
}

type PausedFirst struct{ suite.Basic }

func TestPausedFirst(t *testing.T) { suite.Run(t, new(PausedFirst)) }

func (*PausedFirst) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }

func (s *PausedFirst) TestParallelDoesNothing() {
	late := time.After(time.Second)
	s.Parallel()
	use(late)
}
