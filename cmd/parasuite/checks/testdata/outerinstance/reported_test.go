package outerinstance

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
	"github.com/stretchr/testify/assert"
)

type Reported struct {
	*suite.Suite[Reported, struct{}]
	want int
}

func TestReported(t *testing.T) { suite.Run(t, new(Reported)) }

func (s *Reported) positive(n int) { s.Positive(n) }
func (s *Reported) wanted(n int)   { s.Equal(s.want, n) }

func (s *Reported) TestNamedParameter() {
	s.Run("a", func(sub *Reported) {
		s.Parallel()                // want `^s.Parallel pauses the enclosing test, not this subtest: use the subtest's own instance$`
		s.Equal(s.want, 1)          // want `^s.Equal reports to the enclosing test, not this subtest: use the subtest's own instance$`
		s.Require().True(true)      // want `^s.Require\(\).True stops the enclosing test, not this subtest`
		s.Logf("%d", 1)             // want `s.Logf reports to`
		s.T().Skip()                // want `s.T\(\).Skip stops`
		assert.True(s.T(), true)    // want `assert.True reports to`
		s.positive(1)               // want `^s.Positive reports to .* \(reported_test.go:17, reached through s.positive\)$`
		s.Run("b", (*Reported).nop) // want `^s.Run nests under the enclosing test, not this subtest`

		suite.Subtest(s, "c", (*Reported).nop) // want `suite.Subtest nests under`
	})
}

func (s *Reported) nop() {}

func (s *Reported) TestUnnamedParameter() {
	s.Run("hides s", func(*Reported) {
		s.True(true) // want `s.True reports to`
		s.Log()      // want `s.Log reports to`
	})
	suite.Subtest(s, "still needs s", func(_ *Reported) {
		s.Equal(s.want, 1) // want `s.Equal reports to`
	})
}

func (s *Reported) TestNested() {
	s.Run("a", func(a *Reported) {
		a.Run("b", func(b *Reported) {
			s.True(true) // want `s.True reports to`
			a.True(true) // want `a.True reports to`
		})
	})
}

func (s *Reported) TestWithoutFix() {
	must, t := s.Require(), s.T()
	check := func() { s.True(true) }
	s.Run("a", func(sub *Reported) {
		must.True(true) // want `must.True stops`
		t.Log()         // want `t.Log reports to`
		check()         // want `reached through check`
		s.wanted(1)     // want `reached through s.wanted`
		for _, sub := range []int{1} {
			s.Positive(sub) // want `s.Positive reports to`
		}
	})
}

func (s *Reported) TestPlain() {
	s.T().Run("a", func(t *testing.T) {
		s.Require().True(true) // want `^s.Require\(\).True stops the enclosing test, not this subtest: use the subtest's own \*testing.T$`
		s.Fatal()              // want `s.Fatal stops`
		s.T().SkipNow()        // want `s.T\(\).SkipNow stops`
	})
	s.T().Run("no fix", func(*testing.T) {
		s.Require().True(true) // want `s.Require\(\).True stops`
	})
}

func (s *Reported) TestNamesTaken() {
	sub, require := 1, 2
	s.Run("a", func(*Reported) {
		s.Equal(s.want, sub) // want `s.Equal reports to`
	})
	s.T().Run("b", func(t *testing.T) {
		s.Require().Zero(require) // want `s.Require\(\).Zero stops`
		s.mustBeZero()            // want `reached through s.mustBeZero`
	})
}

func (s *Reported) mustBeZero() { s.Require().Zero(s.want) }
