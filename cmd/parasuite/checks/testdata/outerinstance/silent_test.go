package outerinstance

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
	"github.com/stretchr/testify/require"
	testify "github.com/stretchr/testify/suite"
)

type Silent struct {
	*suite.Suite[Silent, struct{ n int }]
	want int
}

func TestSilent(t *testing.T) { suite.Run(t, new(Silent)) }

func (s *Silent) double() int { return 2 * s.want }

func (s *Silent) check(t *testing.T) { require.Zero(t, s.want) }

func (s *Silent) countDown(n int) {
	if n > 0 {
		s.Run("again", func(s *Silent) { s.countDown(n - 1) })
	}
}

func (s *Silent) TestOwnInstance() {
	s.countDown(3)
	s.Run("a", func(s *Silent) {
		s.Parallel()
		s.Require().Zero(s.Parent().want)
		s.Parent().Log("on purpose")
	})
}

func (s *Silent) TestDataOfTheParent() {
	s.Run("a", func(sub *Silent) {
		sub.Equal(s.want+s.G().n, s.double(), s.Name(), s.TempDir(), s.T().Name())
		s.check(sub.T())
		s.Cleanup(func() { s.Require().Zero(s.want) })
	})
}

func (s *Silent) TestReassigned() {
	current := s
	s.Run("a", func(sub *Silent) {
		current = sub
		current.True(true)
	})
}

func (s *Silent) TestPlain() {
	s.T().Run("a", func(t *testing.T) {
		s.True(true)
		s.check(t)
		require.New(t).True(true)
		s.Cleanup(func() { t.Cleanup(func() { s.Log() }) })
	})
}

func TestNoSuite(t *testing.T) {
	t.Run("a", func(*testing.T) { t.Fatal() })
}

type Old struct{ testify.Suite }

func TestOld(t *testing.T) { testify.Run(t, new(Old)) }

func (s *Old) TestSubtest() {
	s.Run("a", func() { s.Require().True(true) })
}

func (s *Silent) TestAssertionsReplaced() {
	must := s.Require()
	s.T().Run("a", func(t *testing.T) {
		must = require.New(t)
		must.True(true)
	})
}

// A hook that is promoted through a pointer reads that field before it begins.
type fixture struct{}

func (*fixture) SetupTest()    {}
func (*fixture) SetupSubTest() {}

type WithFixture struct {
	*suite.Suite[WithFixture, struct{}]
	*fixture
}

func TestWithFixture(t *testing.T) { suite.Run(t, &WithFixture{fixture: new(fixture)}) }

func (s *WithFixture) TestSubtest() { s.Run("a", func(s *WithFixture) { s.Log() }) }
