package bubble

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/suite"
)

type Reported struct {
	*suite.Suite[Reported, struct{}]
}

func (s *Reported) TestForms() {
	synctest.Test(s.T(), func(*testing.T) {
		s.Require().True(true)         // want `^s.Require\(\).True cannot stop the test from inside synctest.Test: use the bubble's own \*testing.T$`
		require.True(s.T(), true)      // want `require.True cannot stop`
		s.Run("a", func(s *Reported) { // want `^s.Run cannot start a subtest inside synctest.Test: call synctest.Test in the subtest$`
			s.Require().True(true)
		})
		suite.Subtest(s, "b", func(*Reported) {}) // want `suite.Subtest cannot start`
		_ = s.Context()                           // want `^s.Context belongs outside synctest.Test, so a wait on it stops the fake clock: use the Context of the bubble's own \*testing.T$`
		go func() { <-s.T().Context().Done() }()  // want `s.T\(\).Context belongs outside`
		s.Go(func(context.Context) {})            // want `^s.Go is awaited outside synctest.Test, which crashes the binary: use a go statement$`
	})
}

type OnBasic struct{ suite.Basic }

func (s *OnBasic) check(*testing.T) { s.Require().True(true) }

func (s *OnBasic) TestHelpers() {
	synctest.Test(s.T(), s.check) // want `cannot stop .* reached through s.check\)$`
	synctest.Test(s.T(), func(t *testing.T) {
		s.check(t) // want `reached through s.check`
	})
}
