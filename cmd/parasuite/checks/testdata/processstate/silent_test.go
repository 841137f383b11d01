package processstate

import (
	"os"
	"sync"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Silent struct {
	*suite.Suite[Silent, struct{}]
}

func TestSilent(t *testing.T) { suite.Run(t, new(Silent)) }

func (s *Silent) TestSequential() {
	s.Setenv("A", "1")
	s.Run("a", func(s *Silent) { s.Parallel() })
}

func (s *Silent) TestRestoredBeforeThePause() {
	os.Setenv("A", "1")
	os.Unsetenv("A")
	s.Parallel()
}

func (s *Silent) TestEitherOr() {
	for _, value := range []string{"", "1"} {
		s.Run(value, func(s *Silent) {
			if value != "" {
				s.Setenv("A", value)
				return
			}
			s.Parallel()
		})
		s.Run(value, func(s *Silent) {
			s.parallelUnless(value != "")
			if value != "" {
				s.Setenv("A", value)
			}
		})
	}
}

func (s *Silent) parallelUnless(serial bool) {
	if serial {
		return
	}
	s.Parallel()
}

var environment sync.Mutex

type shell struct{}

func (shell) Setenv(_, _ string) {}

func (s *Silent) TestLocked() {
	s.Parallel()
	shell{}.Setenv("A", "1")
	environment.Lock()
	defer environment.Unlock()
	os.Setenv("A", "1")
}

func (s *ParallelEntry) TestAloneInItsSuite() { os.Setenv("A", "1") }

type Computed struct {
	*suite.Suite[Computed, struct{}]
}

func TestComputed(t *testing.T) { suite.Run(t, new(Computed)) }

func (*Computed) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Serial: os.Args}
}

func (s *Computed) TestEnv() { s.Setenv("A", "1") }

func (s *Silent) launch(env map[string]string) {
	for name, value := range env {
		s.Setenv(name, value)
	}
}

func (s *Silent) TestWithEnvironment() { s.launch(map[string]string{"A": "1"}) }

func (s *Silent) TestWithoutEnvironment() {
	s.Parallel()
	s.launch(nil)
}

type RunTwice struct {
	*suite.Suite[RunTwice, struct{}]
	home string
}

func TestWithHome(t *testing.T) { suite.Run(t, &RunTwice{home: "/"}) }

func TestWithoutHome(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(RunTwice))
}

func (s *RunTwice) TestHome() {
	if s.home != "" {
		s.Setenv("HOME", s.home)
	}
}

type PausedLast struct{ suite.Basic }

func TestPausedLast(t *testing.T) {
	suite.Run(t, new(PausedLast))
	t.Parallel()
}

func (s *PausedLast) TestSequential() { s.Setenv("A", "1") }
