package suite_test

import (
	"runtime"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parasuite/parasuite/suite"
)

type threadSuite struct {
	*suite.Suite[threadSuite, none]
	*diary
	thread int
}

func (s *threadSuite) lock()   { runtime.LockOSThread(); s.thread = syscall.Gettid() }
func (s *threadSuite) unlock() { s.add(s.thread == syscall.Gettid()); runtime.UnlockOSThread() }

func (s *threadSuite) SetupSuite()    { s.lock() }
func (s *threadSuite) TearDownSuite() { s.unlock() }
func (s *threadSuite) SetupTest()     { s.lock() }
func (s *threadSuite) TearDownTest()  { s.unlock() }

func (s *threadSuite) TestSequentialSubtests() {
	s.Run("sub", func(*threadSuite) {})
	s.T().Run("plain", func(*testing.T) {})
}

func (s *threadSuite) TestSkips() { s.T().SkipNow() }

func TestHooksStayOnTheTestsThread(t *testing.T) {
	t.Parallel()
	got := observe(t, func(t *testing.T, d *diary) { suite.Run[threadSuite, none](t, &threadSuite{diary: d}) })
	assert.Equal(t, []string{"[true]", "[true]", "[true]"}, got)
}
