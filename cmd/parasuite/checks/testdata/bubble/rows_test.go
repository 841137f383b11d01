package bubble

import (
	"github.com/parasuite/parasuite/suite"
)

func (*InFakeTime) TestRows() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *InFakeTime, _ int) {
		s.Run("a", func(*InFakeTime) {}) // want `under Options.Synctest: make each case a row of this table$`
	})
}
