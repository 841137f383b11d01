//go:build unix

package stock_test

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type ReportSuite struct{ Base }

func TestReportSuite(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(ReportSuite))
}

func (s *ReportSuite) TestEmpty() { s.Zero(s.total()) }

func (s *ReportSuite) TestTotal() {
	s.add("nail", 5)
	s.add("nail", 1)
	s.add("screw", 2)
	s.Equal(8, s.total())
}

func (s *ReportSuite) TestBelow() {
	s.add("screw", 2)
	s.add("nail", 5)
	s.add("bolt", 1)
	items, err := s.store.Below(s.Context(), 5)
	s.Require().NoError(err)
	s.Equal([]string{"bolt", "screw"}, items)
}
