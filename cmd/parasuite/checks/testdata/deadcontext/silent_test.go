package deadcontext

import (
	"context"
	"log/slog"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Silent struct {
	*suite.Suite[Silent, struct{}]
}

func TestSilent(t *testing.T) { suite.Run(t, new(Silent)) }

func (s *Silent) TearDownTest() {
	drop(s.CleanupContext())
	drop(context.WithoutCancel(s.Context()))
	drop(s.Parent().Context())
	<-s.Context().Done()
	s.Error(s.Context().Err(), context.Cause(s.Context()))
	s.NotNil(s.Context())
}

func (s *Silent) TestBody() {
	defer drop(s.Context())
	s.Go(func(context.Context) { drop(s.Context()) })
	s.Run("a", func(sub *Silent) {
		sub.Cleanup(func() { drop(s.Context()) })
	})
}

func (s *Silent) TestReassigned() {
	ctx := s.Context()
	ctx = context.WithoutCancel(ctx)
	s.Cleanup(func() { drop(ctx) })
}

// This one embeds nothing of the library, so its Context is its own.
type lookalike struct{}

func (lookalike) Context() context.Context { return context.Background() }
func (l lookalike) TearDownTest()          { drop(l.Context()) }

func outlive(ctx context.Context) context.Context { return context.WithoutCancel(ctx) }

func userFromContext(ctx context.Context) any { return ctx.Value("user") }

func (s *Silent) TestOnlyItsValues() {
	ctx := s.Context()
	s.Cleanup(func() {
		drop(outlive(ctx))
		drop(context.WithoutCancel(context.WithValue(ctx, "user", 1)))
		slog.InfoContext(ctx, "done")
		s.Log(ctx, userFromContext(ctx))
	})
}

func (s *Silent) TestEnclosingPlainSubtest() {
	s.T().Run("a", func(outer *testing.T) {
		outer.Run("b", func(t *testing.T) {
			t.Cleanup(func() { drop(outer.Context()) })
		})
	})
}
