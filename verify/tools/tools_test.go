// Package tools has a suite that is run by gotestsum, and watched by goleak. It passes
// unless a variable tells it to leak or to panic.
package tools

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/parasuite/parasuite/suite"
)

type withFixtures struct{ *testing.M }

func (m withFixtures) Run() int { return suite.Main(m.M) }

func TestMain(m *testing.M) { goleak.VerifyTestMain(withFixtures{m}) }

var background = suite.NewFixture("background", func(t testing.TB) bool {
	ended := make(chan struct{})
	go func() { <-t.Context().Done(); close(ended) }()
	t.Cleanup(func() { <-ended })
	return true
})

var limit = suite.NewLimit("limit", 1)

type ToolSuite struct {
	*suite.Suite[ToolSuite, struct{}]
}

func TestToolSuite(t *testing.T) {
	suite.Run(t, new(ToolSuite))
}

func (*ToolSuite) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Timeout: time.Hour, HandleInterrupt: true}
}

func (s *ToolSuite) TearDownTest() { s.NoError(s.CleanupContext().Err()) }

func (s *ToolSuite) TestControls() {
	s.Run("sub", func(s *ToolSuite) {
		s.Parallel()
		s.Acquire(limit)
		s.True(background.Get(s.T()))
		s.Go(func(ctx context.Context) { <-ctx.Done() })
	})
}

func (s *ToolSuite) TestLeaks() {
	if os.Getenv("LEAK") != "" {
		go time.Sleep(time.Hour)
	}
}

// TestPanicsOnce does so the first time that it is given a directory.
func (s *ToolSuite) TestPanicsOnce() {
	if dir := os.Getenv("PANIC_DIR"); dir != "" && os.Mkdir(filepath.Join(dir, "panicked"), 0o700) == nil {
		panic("the first time\npanic: and a second line")
	}
}
