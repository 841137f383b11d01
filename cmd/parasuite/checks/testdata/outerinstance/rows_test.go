package outerinstance

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Cases struct{ suite.Basic }

func TestRows(t *testing.T) { suite.Run(t, new(Cases)) }

func (s *Cases) TestUnnamed() suite.Table {
	s.Log("listing")
	return suite.Rows(map[string]int{"a": 1}, func(*Cases, int) {
		s.True(true) // want `^s.True reports to the whole table, not this row: use the row's own instance$`
	})
}

func (s *Cases) TestNamed() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(row *Cases, n int) {
		s.Require().Zero(n) // want `stops the whole table`
	})
}

func (*Cases) TestOwn() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Cases, _ int) {
		s.True(true)
	})
}
