package suite_test

import (
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/parasuite/parasuite/suite"
)

type costSuite struct {
	*suite.Suite[costSuite, none]
	test    func(*costSuite)
	fixture *[64]byte
}

func (s *costSuite) SetupSubTest()    {}
func (s *costSuite) TearDownSubTest() {}
func (s *costSuite) TestIt()          { s.test(s) }

// plainAllocations counts those of a subtest with one cleanup for a teardown hook,
// and one that tells when the test has ended.
func plainAllocations(t *testing.T) float64 {
	return testing.AllocsPerRun(200, func() { t.Run("plain", func(t *testing.T) { t.Cleanup(func() {}); t.Cleanup(func() {}) }) })
}

// A context, a timer or a goroutine for each test would show here.
func TestSubtestAllocatesLittleMoreThanTRun(t *testing.T) {
	plain := plainAllocations(t)
	var ours float64
	suite.Run[costSuite, none](t, &costSuite{test: func(s *costSuite) {
		ours = testing.AllocsPerRun(200, func() { s.Run("plain", func(*costSuite) {}) })
	}})
	assert.Greater(t, ours, plain)
	assert.LessOrEqual(t, ours, plain+4)
}

type basicCostSuite struct {
	suite.Basic
	allocations *float64
}

func (s *basicCostSuite) TearDownSubTest() {}

func (s *basicCostSuite) TestIt() {
	*s.allocations = testing.AllocsPerRun(200, func() { s.Run("plain", func(*basicCostSuite) {}) })
}

func TestBasicSubtestAllocatesLittleMoreThanTRun(t *testing.T) {
	plain := plainAllocations(t)
	var ours float64
	suite.Run[basicCostSuite, struct{}](t, &basicCostSuite{allocations: &ours})
	assert.Greater(t, ours, plain)
	assert.LessOrEqual(t, ours, plain+6)
}

// Each cleanup that exits leaves its frames on the stack. To read them all for the
// next would show in the memory that is allocated.
func TestCleanupsThatExitCostTheSameEach(t *testing.T) {
	bytesEach := func(cleanups int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		t.Run("run", func(t *testing.T) {
			suite.Run[costSuite, none](t, &costSuite{test: func(s *costSuite) {
				for i := 0; i < cleanups; i++ {
					s.Cleanup(s.T().SkipNow)
				}
			}})
		})
		runtime.ReadMemStats(&after)
		return (after.TotalAlloc - before.TotalAlloc) / uint64(cleanups)
	}
	assert.Less(t, bytesEach(500), 2*bytesEach(50))
}

// Package testing holds on to a parallel test until its parent ends.
func TestEndedInstancesAreNotKept(t *testing.T) {
	var made, live int32
	fill := func(s *costSuite) {
		s.Parallel()
		s.fixture = new([64]byte)
		atomic.AddInt32(&made, 1)
		atomic.AddInt32(&live, 1)
		runtime.SetFinalizer(s.fixture, func(*[64]byte) { atomic.AddInt32(&live, -1) })
	}
	t.Cleanup(func() {
		assert.EqualValues(t, 2, made)
		assert.Eventually(t, func() bool { runtime.GC(); return atomic.LoadInt32(&live) == 0 }, 10*time.Second, time.Millisecond)
	})
	suite.Run[costSuite, none](t, &costSuite{test: func(s *costSuite) {
		fill(s)
		s.Run("sub", func(s *costSuite) {
			fill(s)
			s.Cleanup(func() { s.NotNil(s.Context()) })
		})
	}})
}
