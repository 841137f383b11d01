package zerofield

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Rows struct {
	suite.Basic
	ofSuite, ofTest, listed int
}

func TestRows(t *testing.T) { suite.Run(t, new(Rows)) }

func (s *Rows) SetupSuite() { s.ofSuite = 1 }
func (s *Rows) SetupTest()  { s.ofTest = 1 }

func (s *Rows) TestRows() suite.Table {
	s.listed = s.ofSuite
	s.Log(s.ofTest) // want `^s.ofTest is zero here: this method only lists the rows, so SetupTest has not run; read it in the rows' callback, or set it in SetupSuite$`
	return suite.Rows(map[string]int{"a": 1}, func(row *Rows, _ int) {
		row.Log(row.ofTest, s.ofSuite)
		row.Log(row.ofSuite) // want `^row.ofSuite is zero here: SetupSuite sets it on another instance`
		row.Log(row.listed)  // want `^row.listed is zero here: TestRows sets it on an instance that only lists rows; put the value in each row, or set it in SetupTest$`
		row.Log(s.ofTest)    // want `^s.ofTest is zero here: this instance only lists the rows, and SetupTest sets it on each row's own; use the first parameter of the rows' callback$`
	})
}
