package earlydefer

import (
	"sync"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Silent struct {
	*suite.Suite[Silent, struct{}]
	mu sync.RWMutex
}

func TestSilent(t *testing.T) {
	t.Parallel()
	defer start()()
	suite.Run(t, new(Silent))
}

func TestGroupWaits(t *testing.T) {
	defer start()()
	t.Run("group", func(t *testing.T) { suite.Run(t, new(Reported)) })
}

func TestNoSuite(t *testing.T) {
	defer start()()
	t.Run("a", func(t *testing.T) { t.Parallel() })
}

func (*Silent) SuiteOptions() suite.Options {
	return suite.Options{Serial: []string{"TestSerial"}}
}

func (s *Silent) TestSerial() {
	defer start()()
	s.Parallel()
}

func (s *Silent) prepare() { defer start()() }

func swallow() { _ = recover() }

func (s *Silent) TestBelongsToTheBody() {
	ready := make(chan struct{})
	defer close(ready)
	s.mu.RLock()
	defer s.mu.RUnlock()
	defer func() { s.mu.Unlock() }()
	defer func() { s.Nil(recover()) }()
	defer swallow()
	s.prepare()
	func() { defer start()() }()
	s.Run("a", func(s *Silent) {
		s.Parallel()
		defer start()()
		<-ready
	})
}

func (s *Silent) TestGroupWaits() {
	defer start()()
	s.Run("group", func(s *Silent) {
		s.Run("a", func(s *Silent) { s.Parallel() })
	})
}

var port = suite.NewLimit("port", 1)

func (s *Silent) TestHolderNeverPauses() {
	s.Acquire(port)
	defer start()()
	s.Run("a", func(s *Silent) { s.Parallel() })
}

func (s *Silent) exclusive() func() {
	s.mu.Lock()
	return s.mu.Unlock
}

type semaphore chan struct{}

func (semaphore) Release() {}

func (s *Silent) TestLetsSubtestsGo() {
	slots := make(semaphore, 1)
	defer s.exclusive()()
	defer slots.Release()
	defer func() { slots <- struct{}{} }()
	defer func() { <-slots }()
	leave := s.exclusive()
	defer leave()
	s.Run("a", func(s *Silent) { s.Parallel() })
}

func (s *Silent) TestMadeAfterTheSubtests() {
	s.Run("a", func(s *Silent) { s.Parallel() })
	stop := start()
	defer stop()
}

func (s *Silent) TestOtherBranch() {
	if testing.Short() {
		defer start()()
		return
	}
	s.Run("a", func(s *Silent) { s.Parallel() })
}

var guard struct{ Recover, CatchPanic, UnlockAll func() }

func (s *Silent) TestKnownByName() {
	defer guard.Recover()
	defer guard.CatchPanic()
	defer guard.UnlockAll()
	s.Run("a", func(s *Silent) { s.Parallel() })
}
