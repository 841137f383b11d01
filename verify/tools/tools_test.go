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

func TestMain(m *testing.M) {
	if os.Getenv("NO_MAIN") != "" {
		goleak.VerifyTestMain(m)
	}
	goleak.VerifyTestMain(withFixtures{m})
}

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

// LeakSuite looks for leaks after each test. It needs a run of its own, with no Main.
type LeakSuite struct{ suite.Basic }

func TestLeakSuite(t *testing.T) {
	if os.Getenv("NO_MAIN") == "" {
		t.Skip("Main has goroutines of its own")
	}
	suite.Run(t, new(LeakSuite))
}

func (s *LeakSuite) TestNothing() {}

func (s *LeakSuite) TearDownTest() {
	if os.Getenv("TESTIFY_ABANDON") == "" {
		goleak.VerifyNone(s.T())
	} else {
		goleak.VerifyNone(s.T(), goleak.IgnoreTopFunction("github.com/parasuite/parasuite/internal/runner.wait"))
	}
}

// TestPanicsOnce does so the first time that it is given a directory.
func (s *ToolSuite) TestPanicsOnce() {
	if dir := os.Getenv("PANIC_DIR"); dir != "" && os.Mkdir(filepath.Join(dir, "panicked"), 0o700) == nil {
		panic("the first time\npanic: and a second line")
	}
}
