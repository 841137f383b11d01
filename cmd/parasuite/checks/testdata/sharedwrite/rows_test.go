package sharedwrite

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Rows struct {
	*suite.Suite[Rows, Globals]
	own int
}

func TestRows(t *testing.T) { suite.Run(t, new(Rows)) }

func (s *Rows) TestRows() suite.Table {
	s.G().count++
	return suite.Rows(map[string]int{"a": 1}, func(row *Rows, _ int) {
		row.Parallel()
		row.own++
		row.G().count++ // want `is shared, .* remove the call of Parallel from TestRows$`
		s.own++         // want `^s.own is shared`
	})
}

func (*Rows) TestSequential() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Rows, _ int) {
		s.G().count++
	})
}

func (*Mocks) TestRows() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Mocks, n int) {
		s.ofTest.EXPECT().Get(2).Return(n)
		s.ofSuite.EXPECT().Get(2).Return(n) // want `share the mock s.ofSuite`
	})
}
