package sharedwrite

import (
	"sync"
	"testing"
	"time"

	"example.com/cases/base"
	"github.com/parasuite/parasuite/suite"
)

var (
	now                         = time.Now
	region, zone, locale, token string
	swapping                    sync.Mutex
	once                        sync.Once
)

func expired() bool { return now().IsZero() }

func currentZone() string {
	swapping.Lock()
	defer swapping.Unlock()
	return zone
}

type Swaps struct{ suite.Basic }

func TestSwaps(t *testing.T) { suite.Run(t, new(Swaps)) }

func (*Swaps) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true}
}

func (s *Swaps) TestUnlocked() {
	locale = "de"   // want `^locale belongs to the whole process, so other parallel tests see this value, even under a lock: list TestUnlocked in Options.Serial, or set Options.Isolate$`
	locale += "_DE" // want `hold a lock`
}

func (s *Swaps) TestLocked() {
	swapping.Lock()
	defer swapping.Unlock()
	now = func() time.Time { return time.Time{} } // want `^Swaps.TestReads may use now while this test has replaced it: list TestLocked in Options.Serial, or set Options.Isolate$`
	zone = "a"                                    // All who use it take the lock.
	defer func() { now, zone = time.Now, "" }()
}

func (s *Swaps) TestReads() {
	s.False(expired())
	s.Empty(currentZone())
	s.Empty(token)
}

func (s *Swaps) TestSetsItOnce() { once.Do(func() { token = "a" }) }

type SerialBeside struct{ suite.Basic }

func TestSerialBeside(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(SerialBeside))
}

func (*SerialBeside) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Serial: []string{"TestSwap"}}
}

func (s *SerialBeside) TestSwap() {
	region = "north" // want `^Beside.TestRead may use region while this test has replaced it: remove the call of Parallel from TestSerialBeside, or set Options.Isolate and take TestSwap out of Options.Serial$`
	now = nil        // want `^TestPlain may use now`
	token = ""       // Only this suite, and one that does not run beside it, use this.
	s.Cleanup(func() { region, now = "", time.Now })
}

func (s *SerialBeside) TestAfterwards() { s.Empty(token) }

type PausesLast struct{ suite.Basic }

func TestPausesLast(t *testing.T) {
	suite.Run(t, new(PausesLast))
	t.Parallel()
}

func (*PausesLast) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Serial: []string{"TestBefore"}}
}

func (s *PausesLast) TestBefore() {
	region = "east"
	s.Cleanup(func() { region = "" })
}

func (s *PausesLast) TestAfter() {
	swapping.Lock()
	defer swapping.Unlock()
	region = "west" // want `^SerialBeside.TestSwap may use region while this test has replaced it: list TestAfter in Options.Serial, or set Options.Isolate$`
	defer func() { region = "" }()
}

type Beside struct{ suite.Basic }

func TestBeside(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(Beside))
}

func (s *Beside) TestRead() { s.Empty(region) }

func TestPlain(t *testing.T) {
	t.Parallel()
	expired()
}

type Isolated struct {
	*suite.Suite[Isolated, Globals]
}

func TestIsolated(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(Isolated))
}

func (*Isolated) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Isolate: true}
}

func (s *Isolated) TestOwnProcess() {
	region = "south"
	s.G().count++
	s.Empty(token)
}

type OfForeignOptions struct{ base.Parallel }

func TestOfForeignOptions(t *testing.T) { suite.Run(t, new(OfForeignOptions)) }

func (s *OfForeignOptions) TestCount() {
	calls++ // want `calls is shared`
}

type UnderForeignLock struct{ base.Locking }

func TestUnderForeignLock(t *testing.T) { suite.Run(t, new(UnderForeignLock)) }

func (s *UnderForeignLock) TestCount() { calls++ }
