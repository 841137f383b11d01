//go:build go1.21

package loopvar

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Rows struct{ suite.Basic }

func TestRows(t *testing.T) { suite.Run(t, new(Rows)) }

func (*Rows) TestRows() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Rows, _ int) {
		for _, name := range []string{"a"} {
			s.Run("", func(s *Rows) {
				s.Parallel()
				s.Log(name) // want `last value of name`
			})
		}
	})
}
