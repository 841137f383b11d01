package base

import (
	"sync"

	"github.com/parasuite/parasuite/suite"
)

// Parallel has options, and a hook that sets a field which its tests will not have.
type Parallel struct {
	suite.Basic
	DB, Shared *int
}

func Defaults() suite.Options { return suite.Options{Parallel: true} }

func (*Parallel) SuiteOptions() suite.Options { return Defaults() }

func (s *Parallel) SetupSuite() {
	s.connect()
	s.Share()
}

func (s *Parallel) connect() {
	mu.Lock()
	defer mu.Unlock()
	s.DB = new(int)
}

// Share may also be called for a test.
func (s *Parallel) Share() { s.Shared = new(int) }

// Pausing makes each test parallel without an option.
type Pausing struct {
	suite.Basic
	Dir string
}

func (s *Pausing) SetupTest() {
	s.Parallel()
	s.Dir = s.TempDir()
}

// Locking lets one test run at a time.
type Locking struct{ Parallel }

var mu sync.Mutex

func (s *Locking) SetupTest() { s.takeTurn() }

func (s *Locking) takeTurn() {
	mu.Lock()
	s.Cleanup(mu.Unlock)
}

// Limited holds a limit for the whole suite, so its tests run one by one.
type Limited struct{ Parallel }

var port = suite.NewLimit("port", 1)

func (s *Limited) SetupSuite() { s.Acquire(port) }
