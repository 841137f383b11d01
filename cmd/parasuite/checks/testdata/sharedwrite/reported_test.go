package sharedwrite

import (
	"context"
	"net/http"
	"sync"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Globals struct {
	mu     sync.Mutex
	once   sync.Once
	limits struct{ max int }
	count  int
	seen   map[string]bool
	byName map[string]*Globals
}

var calls int

type Reported struct {
	*suite.Suite[Reported, Globals]
	total int
}

func TestReported(t *testing.T) { suite.Run(t, new(Reported)) }

func (s *Reported) record() { s.G().count++ }

func (s *Reported) TestGlobals() {
	s.Parallel()
	s.G().count = 1 // want `^s.G\(\).count is shared, so this write races with other parallel tests: hold a lock, or remove the call of Parallel from TestGlobals$`
	g := s.G()
	g.seen["a"] = true  // want `g.seen\["a"\] is shared`
	delete(g.seen, "a") // want `g.seen is shared`
	*g = Globals{}      // want `\*g is shared`
	s.record()          // want `s.G\(\).count is shared.* \(reported_test.go:\d+, reached through s.record\)$`
	s.Parent().total++  // want `s.Parent\(\).total is shared`
}

func (s *Reported) TestPartsAndStatements() {
	s.Parallel()
	s.G().limits.max = 1 // want `^s.G\(\).limits.max is shared`
	defer s.record()     // want `reached through s.record`
	go s.record()        // want `reached through s.record`
}

func (s *Reported) TestPackageVariables() {
	s.Parallel()
	calls++                                   // want `calls is shared`
	http.DefaultClient.Timeout = 0            // want `http.DefaultClient.Timeout belongs to the whole process`
	defer func() { calls = 0 }()              // want `calls belongs to the whole process`
	s.Cleanup(func() { calls = 0 })           // want `calls belongs to the whole process`
	s.Go(func(context.Context) { calls = 0 }) // want `calls belongs to the whole process`

	s.Run("sequential, below a parallel test", func(*Reported) {
		calls = 1 // want `calls belongs to the whole process`
	})
}

func (s *Reported) TestSubtests() {
	s.Run("a", func(sub *Reported) {
		sub.Parallel()
		s.total++            // want `^s.total is shared, so this write races with other parallel tests: hold a lock, or keep the subtest sequential$`
		sub.Parent().total++ // want `sub.Parent\(\).total is shared`
	})
	s.T().Run("plain", func(t *testing.T) {
		t.Parallel()
		s.total++ // want `s.total is shared`
	})
}

func (s *Reported) TestLockReleased() {
	s.Parallel()
	s.G().mu.Lock()
	s.G().mu.Unlock()
	s.G().count++ // want `is shared`
}

func (s *Reported) TestSendsLater() {
	s.Parallel()
	calls++ // want `calls is shared`
	turn <- struct{}{}
}

type ByOption struct {
	*suite.Suite[ByOption, Globals]
	inherited, own map[string]bool
}

func TestByOption(t *testing.T) { suite.Run(t, new(ByOption)) }

func (*ByOption) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Inherit: true, Serial: []string{"TestSerial"}}
}

func (s *ByOption) SetupSuite() {
	s.G().count = 1
	s.inherited, s.own = map[string]bool{}, map[string]bool{}
}

func (s *ByOption) SetupTest() {
	s.own = map[string]bool{}
	calls = 0 // want `^calls belongs to .*: keep the tests sequential, or set Options.Isolate$`
}

func (s *ByOption) TestInherited() {
	s.own["a"] = true
	s.inherited["a"] = true // want `s.inherited\["a"\] is shared.* or list TestInherited in Options.Serial$`
}

func (s *ByOption) TestSerial() { s.G().count++ }

func (s *Reported) TestRestoredAfterThePause() {
	calls = 1
	defer func() { calls = 0 }()    // want `calls belongs to the whole process`
	s.Cleanup(func() { calls = 0 }) // want `calls belongs to the whole process`
	s.Parallel()
}
