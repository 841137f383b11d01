package gostop

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/suite"
)

type Reported struct {
	*suite.Suite[Reported, struct{}]
}

func (s *Reported) TestForms() {
	t, must := s.T(), s.Require()
	go func() {
		s.Require().True(true) // want `^s.Require\(\).True cannot stop the test from this goroutine: start it with the suite's Go, or use an assertion that goes on$`
		must.True(true)        // want `must.True cannot stop`
		require.True(t, true)  // want `require.True cannot stop`
		s.FailNow("no")        // want `s.FailNow cannot stop`
		s.Skip()               // want `s.Skip cannot stop`
		defer t.Fatal()        // want `t.Fatal cannot stop`
	}()
	go s.Fatal() // want `s.Fatal cannot stop`
}

func (s *Reported) check() { s.Require().True(true) }

func (s *Reported) TestHelpers() {
	s.check()
	go s.check() // want `cannot stop .* \(reported_test.go:30, reached through s.check\)$`
	go func() {
		s.check() // want `reached through s.check`
	}()
}

func (s *Reported) TestNested() {
	s.Go(func(context.Context) {
		go func() { s.Fatal() }() // want `s.Fatal cannot stop`
	})
	s.T().Run("plain", func(t *testing.T) {
		go func() { t.Fatal() }() // want `t.Fatal cannot stop`
	})
}

type OnBasic struct{ suite.Basic }

func (s *OnBasic) check() { s.Require().True(true) }

func (s *OnBasic) SetupTest() {
	var group sync.WaitGroup
	group.Go(func() { s.Require().True(true) }) // want `cannot stop`
	group.Go(s.check)                           // want `reached through s.check`
	group.Wait()
}

func (s *OnBasic) TestNothing() {}
