package deadcontext

import (
	"context"
	"testing"
	"time"

	"github.com/parasuite/parasuite/suite"
)

type NoFix struct {
	*suite.Suite[NoFix, struct{ ctx context.Context }]
	ctx    context.Context
	cancel func()
}

func TestNoFix(t *testing.T) { suite.Run(t, new(NoFix)) }

func (s *NoFix) SetupSuite() { s.G().ctx = s.Context() }
func (s *NoFix) SetupTest()  { s.ctx, s.cancel = context.WithCancel(s.Context()) }

func (s *NoFix) current() context.Context { return s.Context() }

func (s *NoFix) TearDownSuite() {
	drop(s.G().ctx)   // want `^s.G\(\).ctx is already cancelled`
	drop(s.current()) // want `reached through s.current`
}

func (s *NoFix) TearDownTest() {
	drop(s.G().ctx)
	drop(s.ctx) // want `^s.ctx is already cancelled`
}

func (s *NoFix) TestDerived() {
	ctx, cancel := context.WithTimeout(s.Context(), time.Second)
	defer cancel()
	s.Cleanup(func() { drop(ctx) }) // want `^ctx is already cancelled`
}

func (s *NoFix) TestAlsoAwaited() {
	s.Cleanup(func() {
		ctx := s.Context() // want `already cancelled`
		<-ctx.Done()
		drop(ctx)
	})
}
