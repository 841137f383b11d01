package earlydefer

import (
	"os"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Rows struct{ suite.Basic }

// Rows that pause by themselves end before Run returns.
func TestRows(t *testing.T) {
	defer os.Remove("a")
	suite.Run(t, new(Rows))
}

func (s *Rows) TestRows() suite.Table {
	defer os.Remove("b") // want `^this deferred call runs before the rows: use s.Cleanup$`
	return suite.Rows(map[string]int{"a": 1}, func(s *Rows, _ int) {
		s.Parallel()
	})
}

type Isolated struct{ suite.Basic }

func TestIsolated(t *testing.T) {
	defer os.Remove("a")
	suite.Run(t, new(Isolated))
}

func (*Isolated) SuiteOptions() suite.Options { return suite.Options{Parallel: true, Isolate: true} }

func (*Isolated) TestInItsOwnProcess() {}
