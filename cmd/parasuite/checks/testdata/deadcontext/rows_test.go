package deadcontext

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Rows struct{ suite.Basic }

func TestRows(t *testing.T) { suite.Run(t, new(Rows)) }

func (s *Rows) TestRows() suite.Table {
	ofSuite := s.Context()
	return suite.Rows(map[string]int{"a": 1}, func(s *Rows, _ int) {
		ctx := s.Context()
		s.Cleanup(func() { drop(ctx) }) // want `^ctx is already cancelled`
		s.Cleanup(func() { drop(ofSuite) })
	})
}
