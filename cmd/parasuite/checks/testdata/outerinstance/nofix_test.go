package outerinstance

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type NoFix struct {
	*suite.Suite[NoFix, struct{}]
	n int
}

func TestNoFix(t *testing.T) { suite.Run(t, new(NoFix)) }

func (*NoFix) SuiteOptions() suite.Options { return suite.Options{Inherit: true} }

var open func(*testing.T) error

func (s *NoFix) makeDir()  { s.DirExists(s.TempDir()) }
func (s *NoFix) connect()  { s.NoError(open(s.T())) }
func (s *NoFix) wantZero() { s.Zero(s.n) }

func (s *NoFix) TestHelperDependsOnItsTest() {
	s.Run("a", func(sub *NoFix) {
		sub.n++
		s.makeDir()  // want `reached through s.makeDir`
		s.connect()  // want `reached through s.connect`
		s.wantZero() // want `reached through s.wantZero`
	})
}

func (s *NoFix) TestParentWouldChange() {
	s.Run("a", func(sub *NoFix) {
		s.Run("b", func(s *NoFix) { s.Parent().n++ }) // want `s.Run nests under`
	})
}
