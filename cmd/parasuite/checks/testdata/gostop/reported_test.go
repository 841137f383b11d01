package gostop

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/suite"
)

type Reported struct {
	*suite.Suite[Reported, struct{}]
}

func (s *Reported) TestForms() {
	t, must := s.T(), s.Require()
	go func() {
		s.Require().True(true) // want `^s.Require\(\).True stops only this goroutine, not the test: start it with the suite's Go, or report with Assert\(\) or T\(\).Error$`
		must.True(true)        // want `must.True stops only`
		require.True(t, true)  // want `require.True stops only`
		s.FailNow("no")        // want `s.FailNow stops only`
		s.Skip()               // want `s.Skip stops only .*: skip on the test's own goroutine$`
		defer t.Fatal()        // want `t.Fatal stops only`
	}()
	go s.Fatal() // want `s.Fatal stops only`
}

func (s *Reported) check() { s.Require().True(true) }

func (s *Reported) TestHelpers() {
	s.check()
	go s.check() // want `stops only .* \(reported_test.go:32, reached through s.check\)$`
	go func() {
		s.check() // want `reached through s.check`
	}()
}

func (s *Reported) TestNested() {
	s.Go(func(context.Context) {
		go func() { s.Fatal() }() // want `s.Fatal stops only`
	})
	s.T().Run("plain", func(t *testing.T) {
		go func() { t.Fatal() }() // want `t.Fatal stops only`
	})
}

func (s *Reported) TestAfterFunc() {
	time.AfterFunc(0, func() { s.Fatal() })              // want `stops only`
	context.AfterFunc(s.Context(), func() { s.Fatal() }) // want `stops only`
}

func (s *Reported) TestInBubble() {
	synctest.Test(s.T(), func(*testing.T) {
		go s.Fatal() // want `not the test: report with Assert\(\) or T\(\).Error$`
	})
}

type OnBasic struct{ suite.Basic }

func (s *OnBasic) check() { s.Require().True(true) }

func (s *OnBasic) SetupTest() {
	var group sync.WaitGroup
	group.Go(func() { s.Require().True(true) }) // want `stops only`
	group.Go(s.check)                           // want `reached through s.check`
	group.Wait()
}

func (s *OnBasic) TestNothing() {}
