package bubble

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type InFakeTime struct{ suite.Basic }

func TestInFakeTime(t *testing.T) { suite.Run(t, new(InFakeTime)) }

func (*InFakeTime) SuiteOptions() suite.Options {
	return suite.Options{Synctest: true}
}

func (s *InFakeTime) SetupSuite() { s.Run("in real time", func(*InFakeTime) {}) }

func (s *InFakeTime) TestSubtests() {
	s.Run("a", func(*InFakeTime) {})    // want `^s.Run cannot start a subtest under Options.Synctest: return a table from suite.Rows, whose rows each get a bubble$`
	s.T().Run("b", func(*testing.T) {}) // want `s.T\(\).Run cannot start`
}
