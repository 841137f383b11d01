package gostop

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/suite"
)

type Silent struct {
	suite.Basic
	later func()
}

func (s *Silent) TestGo() {
	s.Go(func(context.Context) { s.Require().True(true) })
}

func (s *Silent) TestGoesOn() {
	go func() {
		s.True(true)
		s.T().Error()
		_ = require.New(s.T())
	}()
}

func (s *Silent) SetupSubTest() { s.Require().True(true) }

func (s *Silent) TestOtherGoroutines() {
	go func() {
		s.Run("own", func(s *Silent) { s.Require().True(true) })
		s.T().Run("plain", func(t *testing.T) { t.Fatal() })
		s.Cleanup(func() { s.Require().True(true) })
		s.later = func() { s.Require().True(true) }
	}()
}

func (s *Silent) value() int {
	s.Require().True(true)
	return 1
}

func (s *Silent) TestOperand() { go println(s.value()) }

func (s *Silent) TestOtherT() {
	var t require.TestingT = s.T()
	t = new(assert.CollectT)
	go func() { require.True(t, true) }()
}
