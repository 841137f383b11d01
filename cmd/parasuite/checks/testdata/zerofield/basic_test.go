package zerofield

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

func TestOnBasic(t *testing.T) { suite.Run(t, new(OnBasic)) }

type OnBasic struct {
	suite.Basic
	fromSuite, fromTest string
}

func (s *OnBasic) SetupSuite() { s.fromSuite = "a" }

func (s *OnBasic) TestRead() {
	s.Log(s.fromSuite) // want `^s.fromSuite is zero here: SetupSuite sets it on another instance; set Options.Inherit$`
	s.fromTest = "b"
	s.Run("a", func(s *OnBasic) {
		s.Log(s.fromTest) // want `^s.fromTest is zero here: the enclosing test sets it on its own instance; set Options.Inherit$`
	})
}
