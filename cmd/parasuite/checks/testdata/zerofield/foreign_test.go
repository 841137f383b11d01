package zerofield

import (
	"testing"

	"example.com/cases/base"
	"example.com/cases/team"
	"github.com/parasuite/parasuite/suite"
)

type Foreign struct {
	base.Parallel
	name string
}

func TestForeign(t *testing.T) { suite.Run(t, new(Foreign)) }

func (s *Foreign) SetupSuite() {
	s.Parallel.SetupSuite()
	s.name = "a"
}

func (s *Foreign) TestRead() {
	s.Log(s.name) // want `^s.name is zero here: SetupSuite sets it on another instance; set Options.Inherit$`
	s.Log(s.DB)   // want `^s.DB is zero here: SetupSuite sets it`
}

func (s *Foreign) TestSetsItItself() {
	s.Share()
	s.Log(s.Shared)
}

type ForeignPerTest struct{ base.Pausing }

func TestForeignPerTest(t *testing.T) { suite.Run(t, new(ForeignPerTest)) }

func (s *ForeignPerTest) TestRead() {
	s.Log(s.Dir)
	s.Run("a", func(s *ForeignPerTest) {
		s.Log(s.Dir) // want `^s.Dir is zero here: SetupTest sets it on the enclosing test's instance`
	})
}

type SetByAThirdPackage struct{ team.Base }

func TestSetByAThirdPackage(t *testing.T) { suite.Run(t, new(SetByAThirdPackage)) }

func (s *SetByAThirdPackage) TestRead() { s.Log(s.DB) }
