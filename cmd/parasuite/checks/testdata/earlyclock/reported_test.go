package earlyclock

import (
	"context"
	"testing"
	"time"

	"github.com/parasuite/parasuite/suite"
)

func use(...any) {}

type Reported struct {
	suite.Basic
	ctx    context.Context
	cancel func()
}

func TestReported(t *testing.T) { suite.Run(t, new(Reported)) }

func (s *Reported) SetupTest() {
	s.ctx, s.cancel = context.WithTimeout(s.Context(), time.Minute) // want `^context.WithTimeout starts its clock before Parallel, so it may run out while the test is paused: set Options.Parallel, which pauses before SetupTest$`
}

func (s *Reported) TestField() {
	s.Parallel()
	use(s.ctx)
}

func (s *Reported) pause() { s.Parallel() }

func (s *Reported) TestLocals() {
	ctx, cancel := context.WithDeadline(s.Context(), time.Now().Add(time.Second)) // want `^context.WithDeadline starts .*: call Parallel first$`
	defer cancel()
	late := time.After(time.Second) // want `time.After starts`
	s.pause()
	use(ctx, late)
}

func (s *Reported) TestPlainSubtest() {
	s.T().Run("a", func(t *testing.T) {
		timer := time.NewTimer(time.Second) // want `time.NewTimer starts`
		t.Parallel()
		<-timer.C
	})
}
