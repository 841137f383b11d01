package suite_test

import (
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/parasuite/parasuite/suite"
)

type threadSuite struct {
	*suite.Suite[threadSuite, none]
	*diary
	thread  int
	options suite.Options
}

func (s *threadSuite) SuiteOptions() suite.Options { return s.options }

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
	for _, options := range []suite.Options{{}, {AbandonAfter: time.Hour}} {
		value := &threadSuite{options: options}
		got := observe(t, func(t *testing.T, d *diary) { value.diary = d; suite.Run[threadSuite, none](t, value) })
		assert.Equal(t, []string{"[true]", "[true]", "[true]"}, got)
	}
}
