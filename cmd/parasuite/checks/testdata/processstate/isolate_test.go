package processstate

import (
	"os"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Isolated struct{ suite.Basic }

func TestIsolated(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(Isolated))
}

func (*Isolated) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Isolate: true}
}

func (s *Isolated) SetupSuite() { s.Setenv("A", "1") }

func (s *Isolated) TestAlone() {
	s.Parallel()
	s.Chdir("/")
	os.Setenv("A", "1")
}

func (s *Isolated) TestSubtestsShareTheProcess() {
	s.Run("a", func(s *Isolated) {
		s.Parallel()
		s.Setenv("A", "1") // want `: keep the subtest sequential$`
	})
}

type PartlyIsolated struct{ suite.Basic }

func TestPartlyIsolated(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(PartlyIsolated))
}

func (*PartlyIsolated) SuiteOptions() suite.Options {
	return suite.Options{Isolate: true, Serial: []string{"TestSerial"}}
}

func (s *PartlyIsolated) TestSerial() {
	s.Setenv("A", "1") // want `: remove the call of Parallel from TestPartlyIsolated, or take TestSerial out of Options.Serial$`
}

type MaybeIsolated struct{ suite.Basic }

func TestMaybeIsolated(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(MaybeIsolated))
}

func (*MaybeIsolated) SuiteOptions() suite.Options {
	return suite.Options{Isolate: !testing.Short()}
}

func (s *MaybeIsolated) TestEnv() { s.Setenv("A", "1") }

type BesideOthers struct{ suite.Basic }

func TestBesideOthers(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(BesideOthers))
}

func (*BesideOthers) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true}
}

func (s *BesideOthers) TestEnv() {
	s.Setenv("A", "1") // want `: list TestEnv in Options.Serial and remove the call of Parallel from TestBesideOthers, or set Options.Isolate$`
}

type InOrder struct{ suite.Basic }

func TestInOrder(t *testing.T) { suite.Run(t, new(InOrder)) }

func (*InOrder) SuiteOptions() suite.Options {
	return suite.Options{Ordered: true}
}

func (s *InOrder) TestParallelDoesNothing() {
	s.Parallel()
	s.Setenv("A", "1")
}

type IsolatedPausesLast struct{ suite.Basic }

func TestIsolatedPausesLast(t *testing.T) {
	suite.Run(t, new(IsolatedPausesLast))
	t.Parallel()
}

func (*IsolatedPausesLast) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Isolate: true}
}

func (s *IsolatedPausesLast) SetupSuite()    { s.Setenv("A", "1") }
func (s *IsolatedPausesLast) TearDownSuite() { s.Setenv("A", "") }
func (s *IsolatedPausesLast) TestA()         {}
