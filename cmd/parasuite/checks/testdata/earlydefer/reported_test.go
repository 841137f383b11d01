package earlydefer

import (
	"os"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Reported struct {
	*suite.Suite[Reported, struct{}]
	file, other *os.File
}

func start() (stop func()) { return func() {} }

func TestReported(t *testing.T) {
	stop := start()
	defer stop() // want `^this deferred call runs before the suite's parallel tests: use t.Cleanup$`
	suite.Run(t, new(Reported))
}

func TestParallelGroup(t *testing.T) {
	defer start()() // want `runs before the parallel subtests: use t.Cleanup`
	t.Run("group", func(t *testing.T) {
		t.Parallel()
		suite.Run(t, new(Reported))
	})
}

func TestGroupPausesLast(t *testing.T) {
	defer start()() // want `runs before the parallel subtests: use t.Cleanup`
	t.Run("group", func(t *testing.T) {
		suite.Run(t, new(Reported))
		t.Parallel()
	})
}

func (s *Reported) SetupTest() { s.file = os.Stdin }

func (s *Reported) inParallel() {
	s.Run("a", func(s *Reported) { s.Parallel() })
}

func (s *Reported) TestForms() {
	s.Parallel()
	dir := s.TempDir()
	defer os.RemoveAll(dir) // want `^this deferred call runs before the parallel subtests: use s.Cleanup$`
	defer s.file.Close()    // want `runs before`
	defer func() {          // want `runs before`
		s.Log("done")
	}()
	s.inParallel()
}

func (s *Reported) TestVariableChanges() {
	name := "a"
	defer os.Remove(name) // want `runs before`
	name = "b"
	s.inParallel()
}

func (s *Reported) TestFieldChanges() {
	defer s.other.Close() // want `runs before`
	s.other = nil
	s.inParallel()
}

func (s *Reported) TestOrderIsKept() {
	defer os.Remove("runs last")  // want `runs before`
	defer os.Remove(os.TempDir()) // want `runs before`
	defer os.Remove("runs first") // want `runs before`
	s.inParallel()
}

func (s *Reported) TestInSubtest() {
	s.Run("a", func(sub *Reported) {
		defer start()() // want `use sub.Cleanup`
		sub.T().Run("b", func(t *testing.T) { t.Parallel() })
	})
}

func (s *Reported) withResult() (err error) {
	defer func() { err = nil }() // want `runs before`
	s.inParallel()
	return os.ErrClosed
}

func (s *Reported) TestHelper() { s.NoError(s.withResult()) }

type ByOption struct {
	*suite.Suite[ByOption, struct{}]
}

func (*ByOption) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }
func (*ByOption) TestNothing()                {}

func TestByOption(t *testing.T) {
	defer start()() // want `the suite's parallel tests`
	suite.Run[ByOption, struct{}](t)
}

func (s *Reported) TestAddressTaken() {
	var name string
	defer os.Remove(name) // want `runs before`
	s.Log(&name)
	s.inParallel()
}

func (s *Reported) TestNoNameForCleanup() {
	func() {
		defer start()() // want `: use Cleanup$`
		s.inParallel()
	}()
}
