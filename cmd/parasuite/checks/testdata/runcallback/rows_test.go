package runcallback

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type RowBase struct{ suite.Basic }

type Stranger struct{ suite.Basic }

type Rows struct{ RowBase }

func TestRows(t *testing.T) { suite.Run(t, new(Rows)) }

func (*RowBase) TestOfBase() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *RowBase, _ int) {
		s.True(true)
	})
}

func (*Rows) TestOfAnother() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(*Stranger, int) {}) // want `^the table fails, since its rows run on a \*Rows and not a \*Stranger: take a \*Rows$`
}
