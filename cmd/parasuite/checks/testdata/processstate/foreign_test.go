package processstate

import (
	"testing"

	"example.com/cases/base"
	"example.com/cases/team"
	"github.com/parasuite/parasuite/suite"
)

type TwoPackagesAway struct{ team.Base }

func TestTwoPackagesAway(t *testing.T) { suite.Run(t, new(TwoPackagesAway)) }

func (s *TwoPackagesAway) TestEnv() {
	s.Setenv("A", "1") // want `list TestEnv in Options.Serial`
}

type Adjusted struct{ base.Parallel }

func TestAdjusted(t *testing.T) { suite.Run(t, new(Adjusted)) }

func (s *Adjusted) SuiteOptions() suite.Options {
	opts := s.Parallel.SuiteOptions()
	opts.Serial = []string{"TestSerial"}
	return opts
}

func (s *Adjusted) TestSerial() { s.Setenv("A", "1") }

func (s *Adjusted) TestEnv() {
	s.Setenv("A", "1") // want `list TestEnv in Options.Serial`
}

type AdjustedOutOfSight struct{ suite.Basic }

func TestAdjustedOutOfSight(t *testing.T) { suite.Run(t, new(AdjustedOutOfSight)) }

func (s *AdjustedOutOfSight) SuiteOptions() suite.Options {
	opts := base.Defaults()
	if testing.Short() {
		opts.Parallel = false
	}
	return opts
}

func (s *AdjustedOutOfSight) TestEnv() { s.Setenv("A", "1") }

type PausedByHook struct{ base.Pausing }

func TestPausedByHook(t *testing.T) { suite.Run(t, new(PausedByHook)) }

func (s *PausedByHook) TestEnv() {
	s.Setenv("A", "1") // want `list TestEnv in Options.Serial`
}

type PausedByOverriddenHook struct{ base.Pausing }

func TestPausedByOverriddenHook(t *testing.T) { suite.Run(t, new(PausedByOverriddenHook)) }

func (s *PausedByOverriddenHook) SetupTest() { s.Pausing.SetupTest() }

func (s *PausedByOverriddenHook) TestEnv() {
	s.Setenv("A", "1") // want `fails in a parallel test`
}

type HookReplaced struct{ base.Pausing }

func TestHookReplaced(t *testing.T) { suite.Run(t, new(HookReplaced)) }

func (s *HookReplaced) SetupTest() {}
func (s *HookReplaced) TestEnv()   { s.Setenv("A", "1") }

type OneByOne struct{ base.Limited }

func TestOneByOne(t *testing.T) { suite.Run(t, new(OneByOne)) }

func (s *OneByOne) TestEnv() { s.Setenv("A", "1") }
