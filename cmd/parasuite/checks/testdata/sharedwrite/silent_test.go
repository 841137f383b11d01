package sharedwrite

import (
	"testing"

	"example.com/cases/base"
	"github.com/parasuite/parasuite/suite"
)

type Silent struct {
	*suite.Suite[Silent, Globals]
	total   int
	results []int
}

func TestSilent(t *testing.T) {
	t.Parallel()
	calls = 0
	suite.Run(t, new(Silent))
}

func (s *Silent) SetupTest()     { s.G().count++ }
func (s *Silent) TearDownSuite() { s.G().count = 0 }

func (s *Silent) AfterTest(_, name string) {
	if name == "TestSequential" {
		calls = 0
	}
}

func (s *Silent) TestSequential() { calls++ }

func (s *Silent) TestOwnData() {
	s.G().count++
	s.Parallel()
	s.total++
	s.G().byName[s.Name()].count++
	calls := calls
	calls++
	s.Run("sequential", func(sub *Silent) { sub.Parent().total++ })
}

func (s *Silent) lock() func() {
	s.G().mu.Lock()
	return s.G().mu.Unlock
}

func (s *Silent) TestLocked() {
	s.Parallel()
	s.G().once.Do(func() { calls = 1 })
	s.G().mu.Lock()
	if s.G().count > 0 {
		s.G().mu.Unlock()
		return
	}
	s.G().count++
	s.Run("sequential", func(s *Silent) { s.G().count++ })
	s.G().mu.Unlock()
}

func (s *Silent) TestLockedByHelper() {
	s.Parallel()
	defer s.lock()()
	s.G().count++
}

var guard func(func())

func (s *Silent) TestLockedElsewhere() {
	s.Parallel()
	guard(func() { calls++ })
	s.G().mu.Lock()
	s.Cleanup(s.G().mu.Unlock)
	s.Cleanup(func() { calls = 0 })
}

var turn = make(chan struct{}, 1)

func (s *Silent) TestLockedByChannel() {
	s.Parallel()
	turn <- struct{}{}
	calls++
	<-turn
}

var alone = suite.NewLimit("alone", 1)

func (s *Silent) TestLockedByLimit() {
	s.Parallel()
	s.Acquire(alone)
	calls++
}

func (s *Silent) TestOneElementEach() {
	s.results = make([]int, 2)
	for i := range s.results {
		s.Run("a", func(sub *Silent) {
			sub.Parallel()
			s.results[i] = i
		})
	}
}

func (s *Silent) TestSometimesParallel() {
	if calls == 0 {
		s.Parallel()
	}
	if calls != 0 {
		calls++
	}
}

type ForeignOptions struct {
	base.Configured[ForeignOptions]
}

func TestForeignOptions(t *testing.T) { suite.Run(t, new(ForeignOptions)) }

func (s *ForeignOptions) TestSerial() {
	s.Parallel()
	calls++
}

func (s *Silent) cache() map[string]bool {
	if s.G().seen == nil {
		s.G().seen = map[string]bool{}
	}
	return s.G().seen
}

func (s *Silent) SetupSuite() { s.cache() }

func (s *Silent) TestFilledAlready() {
	s.Parallel()
	s.Empty(s.cache())
}

var exclusive func() (leave func())

func enter() (leave func()) { return exclusive() }

func (s *Silent) TestLockedUnderAnotherName() {
	s.Parallel()
	defer enter()()
	calls++
}

func (s *Silent) TestLockedByToken() {
	s.Parallel()
	token := <-turn
	calls++
	turn <- token
}

func (s *Silent) TestOwnCopy() {
	s.Parallel()
	g := s.G()
	g = &Globals{count: g.count}
	g.count++
}

func (s *Silent) TestRestoredBeforeThePause() {
	func() {
		defer func() { calls = 0 }()
	}()
	s.Run("a", func(s *Silent) { s.Cleanup(func() { calls = 0 }) })
	s.Parallel()
}
