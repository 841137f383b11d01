package rawparallel

import (
	"testing"

	"example.com/cases/base"
	"github.com/parasuite/parasuite/suite"
)

type WithOptions struct{ base.Configured[WithOptions] }

func TestWithOptions(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(WithOptions))
}

func (s *WithOptions) pause() {
	s.T().Parallel() // want `^SuiteOptions cannot see a pause made by s.T\(\).Parallel: call Parallel on the suite$`
}

func (s *WithOptions) TestHelper() { s.pause() }

func (s *WithOptions) TestSubtests() {
	s.Run("a", func(sub *WithOptions) {
		sub.T().Parallel() // want `SuiteOptions cannot see`
	})
	s.T().Run("plain", func(t *testing.T) { t.Parallel() })
}

func (s *WithOptions) TestWithoutFix() {
	t := s.T()
	t.Parallel() // want `made by t.Parallel`
}

type WithLimit struct {
	*suite.Suite[WithLimit, struct{}]
}

func TestWithLimit(t *testing.T) { suite.Run(t, new(WithLimit)) }

var port = suite.NewLimit("port", 1)

func (s *WithLimit) listen() { s.Acquire(port) }

func (s *WithLimit) TestFirst() {
	s.T().Parallel() // want `^Acquire cannot see a pause`
}

func (s *WithLimit) TestSecond() {
	s.Parallel()
	s.Run("a", (*WithLimit).listen)
}
