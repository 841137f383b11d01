package deadcontext

import (
	"context"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Reported struct {
	*suite.Suite[Reported, struct{}]
	ctx context.Context
}

func TestReported(t *testing.T) { suite.Run(t, new(Reported)) }

func drop(context.Context) {}

func (s *Reported) SetupTest() { s.ctx = s.Context() }

func (s *Reported) TearDownSuite() {
	drop(s.Context()) // want `^s.Context\(\) is already cancelled in teardown: use CleanupContext\(\)$`
}

func (s *Reported) TearDownTest() {
	drop(s.T().Context()) // want `^s.T\(\).Context\(\) is already cancelled`
	drop(s.ctx)           // want `^s.ctx is already cancelled`
	s.flush()             // want `^s.Context\(\) is already cancelled in teardown: use CleanupContext\(\) \(reported_test.go:\d+, reached through s.flush\)$`
}

func (s *Reported) AfterTest(_, _ string) {
	ctx := s.Context() // want `^s.Context\(\) is already cancelled`
	drop(ctx)
	drop(ctx)
}

func (s *Reported) TearDownSubTest() {
	_, cancel := context.WithCancel(s.Context()) // want `already cancelled`
	cancel()
}

func (s *Reported) flush() { drop(s.Context()) }

func (s *Reported) create() {
	s.Cleanup(func() { drop(s.Context()) }) // want `use CleanupContext\(\)$`
}

func (s *Reported) TestCleanups() {
	s.flush()
	s.create()
	var ctx = s.Context()
	s.T().Cleanup(func() { drop(ctx) }) // want `^ctx is already cancelled`
	s.Cleanup(s.flush)                  // want `reached through s.flush`
	s.Run("a", func(sub *Reported) {
		s.Cleanup(func() { drop(sub.Context()) }) // want `^sub.Context\(\) is already cancelled`
	})
}
