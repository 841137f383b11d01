package cleanupstop

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Rows struct{ suite.Basic }

func TestRows(t *testing.T) { suite.Run(t, new(Rows)) }

// Rows that pause by themselves end before their method does.
func (s *Rows) SetupSuite() { s.T().Cleanup(func() { s.Require().True(true) }) }

func (*Rows) TestRows() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Rows, _ int) {
		s.Parallel()
		t := s.T()
		t.Cleanup(func() { t.Fatal() }) // want `Go drops the report`
		s.Run("a", func(s *Rows) { s.Parallel() })
	})
}
