package exit

import (
	"os"

	"github.com/parasuite/parasuite/suite"
)

func (*Reported) TestRows() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Reported, _ int) {
		os.Exit(1) // want `os.Exit ends`
	})
}

func (*Isolated) TestRows() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Isolated, _ int) {
		os.Exit(1)
	})
}
