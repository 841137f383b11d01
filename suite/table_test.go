package suite_test

import (
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/suite"
)

// meeting is a suite whose rows and method each wait until all of them have begun.
type meeting struct {
	suite.Basic
	all *sync.WaitGroup
}

func (*meeting) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }

func (s *meeting) TestMethod() {
	s.all.Done()
	s.all.Wait()
}

func (*meeting) TestRows() suite.Table {
	return suite.Rows(map[string]int{"row": 0}, func(s *meeting, _ int) { s.TestMethod() })
}

func TestRowsOverlapWithMethods(t *testing.T) {
	if flags.Slots() < 2 {
		t.Skip("it needs two slots")
	}
	var all sync.WaitGroup
	all.Add(2)
	suite.Run[meeting, struct{}](t, &meeting{all: &all})
}

type rowSuite struct {
	suite.Basic
	rows int
}

func (s *rowSuite) TestRows() suite.Table {
	rows := map[string]int{}
	for i := 0; i < s.rows; i++ {
		rows[strconv.Itoa(i)] = i
	}
	return suite.Rows(rows, func(*rowSuite, int) {})
}

func TestEachRowCostsTheSame(t *testing.T) {
	each := func(rows int) float64 {
		return testing.AllocsPerRun(1, func() {
			t.Run("run", func(t *testing.T) { suite.Run[rowSuite, struct{}](t, &rowSuite{rows: rows}) })
		}) / float64(rows)
	}
	assert.LessOrEqual(t, each(1000), plainAllocations(t)+6)
}
