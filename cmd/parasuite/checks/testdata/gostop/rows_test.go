package gostop

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Rows struct{ suite.Basic }

func TestRows(t *testing.T) { suite.Run(t, new(Rows)) }

func (*Rows) TestRows() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Rows, _ int) {
		go s.Require().True(true) // want `stops only this goroutine`
	})
}
