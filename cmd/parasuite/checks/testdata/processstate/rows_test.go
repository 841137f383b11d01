package processstate

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Rows struct{ suite.Basic }

func TestRows(t *testing.T) { suite.Run(t, new(Rows)) }

func (*Rows) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Serial: []string{"TestSerial"}}
}

func (*Rows) TestParallel() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Rows, _ int) {
		s.Setenv("A", "1") // want `list TestParallel in Options.Serial`
	})
}

func (*Rows) TestSerial() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Rows, _ int) {
		s.Parallel()
		s.Setenv("A", "1")
	})
}

func (*Isolated) TestRows() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Isolated, _ int) {
		s.Setenv("A", "1")
	})
}

func (*Rows) TestFromAFunction() suite.Table { return cases() }

func cases() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, (*Rows).check) // want `list TestFromAFunction in Options.Serial.* reached through \(\*Rows\).check`
}

func (s *Rows) check(int) { s.Setenv("A", "1") }
