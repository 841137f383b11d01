package rawparallel

import (
	"github.com/parasuite/parasuite/suite"
)

func (*WithOptions) TestRows() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *WithOptions, _ int) {
		t := s.T()
		t.Parallel() // want `SuiteOptions cannot see`
	})
}
