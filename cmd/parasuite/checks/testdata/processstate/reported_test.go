package processstate

import (
	"os"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Reported struct {
	*suite.Suite[Reported, struct{}]
}

func TestReported(t *testing.T) { suite.Run(t, new(Reported)) }

func (*Reported) setHome() error { return os.Setenv("HOME", "/") }

func (s *Reported) TestAfterParallel() {
	s.Parallel()
	s.Setenv("A", "1") // want `^s.Setenv fails in a parallel test: remove the call of Parallel from TestAfterParallel, or set Options.Isolate$`
	s.T().Chdir("/")   // want `^s.T\(\).Chdir fails in a parallel test`
	os.Unsetenv("A")   // want `^os.Unsetenv changes the whole process under other parallel tests: remove the call of Parallel from TestAfterParallel, or set Options.Isolate$`

	if err := os.Chdir("/"); err != nil { // want `os.Chdir changes`
		s.NoError(err)
	}
	s.NoError(s.setHome()) // want `os.Setenv changes.*reached through s.setHome`
	s.Run("a", func(s *Reported) {
		s.Chdir("/") // want `from TestAfterParallel`
	})
}

func (s *Reported) TestBeforeParallel() {
	s.Setenv("A", "1") // want `s.Setenv fails in a parallel test`
	s.Parallel()
}

func (s *Reported) TestSubtest() {
	s.T().Run("a", func(t *testing.T) {
		t.Parallel()
		t.Setenv("A", "1") // want `^t.Setenv fails in a parallel test: keep the subtest sequential$`
	})
}

type ParallelEntry struct {
	*suite.Suite[ParallelEntry, struct{}]
}

func TestParallelEntry(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(ParallelEntry))
}

func (s *ParallelEntry) TestEnv() {
	s.Setenv("A", "1") // want `^s.Setenv fails in a parallel test: remove the call of Parallel from TestParallelEntry, or set Options.Isolate$`
}

type ByOption struct {
	*suite.Suite[ByOption, struct{}]
}

func TestByOption(t *testing.T) { suite.Run(t, new(ByOption)) }

const serial = "TestSerial"

func (*ByOption) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Serial: []string{serial}}
}

func (s *ByOption) SetupSuite() { s.Setenv("A", "1") }
func (s *ByOption) TestSerial() { s.Setenv("A", "1") }

func (s *ByOption) TestParallel() {
	s.Setenv("A", "1") // want `list TestParallel in Options.Serial`
}

type ParallelSetup struct {
	*suite.Suite[ParallelSetup, struct{}]
}

func (s *ParallelSetup) SetupSuite() { s.Parallel() }

func (s *ParallelSetup) TestEnv() {
	s.Setenv("A", "1") // want `remove the call of Parallel from SetupSuite$`
}

func (s *Reported) TestRestoredAfterThePause() {
	os.Setenv("A", "1")
	defer os.Unsetenv("A") // want `os.Unsetenv changes`
	s.Parallel()
}

type PausesLast struct{ suite.Basic }

func TestPausesLast(t *testing.T) {
	suite.Run(t, new(PausesLast))
	t.Parallel()
}

func (s *PausesLast) SetupSuite() {
	s.Setenv("A", "b") // want `^s.Setenv fails in a parallel test: remove the call of Parallel from TestPausesLast, or set Options.Isolate$`
}

func (s *PausesLast) TestHasEndedByThen() { s.Setenv("C", "d") }
