package earlyclock

import (
	"time"

	"github.com/parasuite/parasuite/suite"
)

func (*Ignored) TestRows() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Ignored, _ int) {
		late := time.After(time.Second) // want `call Parallel first$`
		s.Parallel()
		use(late)
	})
}
