package zerofield

import (
	"fmt"
	"sync"
	"testing"

	"example.com/cases/base"
	"github.com/parasuite/parasuite/suite"
	"github.com/stretchr/testify/require"
)

type Silent struct {
	*suite.Suite[Silent, struct{}]
	*require.Assertions
	passed, assigned, again, scanned, byTable, never int
	optional                                         *int
	mu                                               sync.Mutex
}

func TestSilent(t *testing.T) {
	s := &Silent{passed: 1}
	s.assigned = 1
	suite.Run(t, s)
}

func (s *Silent) SetupSuite() {
	s.Assertions = require.New(s.T())
	s.passed, s.assigned, s.again, s.scanned, s.byTable = 2, 2, 2, 2, 2
	s.optional, s.mu = new(int), sync.Mutex{}
}

func (s *Silent) TearDownSuite() { s.Log(s.scanned) }
func (s *Silent) SetupTest()     { s.again = 3 }

func (s *Silent) TestFields() {
	s.mu.Lock()
	fmt.Sscan("1", &s.scanned)
	s.NotZero(s.passed + s.assigned + s.again + s.scanned + s.never + *s.Parent().optional)
	s.Run("a", func(sub *Silent) { sub.Equal(s.again, sub.Parent().again) })
}

func (s *Silent) TestExpectsZero() {
	if s.optional != nil {
		s.Log(*s.optional)
	}
	s.Zero(s.scanned)
}

func (s *Silent) TestTable() {
	for _, prepare := range []func(*Silent){func(s *Silent) { s.byTable = 1 }} {
		prepare(s)
		s.Log(s.byTable)
	}
}

type Resets struct {
	*suite.Suite[Resets, struct{}]
	n     int
	name  string
	done  bool
	list  []int
	point struct{ x int }
}

func TestResets(t *testing.T) { suite.Run(t, new(Resets)) }

func (s *Resets) SetupSuite() {
	s.n, s.name, s.done, s.list, s.point = 0, "", false, nil, struct{ x int }{}
}

func (s *Resets) TestAll() { s.Log(s.n, s.name, s.done, s.list, s.point) }

type Inherits struct {
	*suite.Suite[Inherits, struct{}]
	n int
}

func TestInherits(t *testing.T) { suite.Run(t, new(Inherits)) }

func (*Inherits) SuiteOptions() suite.Options { return suite.Options{Inherit: true} }
func (s *Inherits) SetupSuite()               { s.n = 1 }
func (s *Inherits) TestN()                    { s.Log(s.n) }

type Copies struct {
	*suite.Suite[Copies, struct{}]
	n int
}

var fill func(any)

func TestCopies(t *testing.T) { suite.Run(t, new(Copies)) }

func (s *Copies) SetupSuite() { s.n = 1 }
func (s *Copies) SetupTest()  { fill(s) }
func (s *Copies) TestN()      { s.Log(s.n) }

type ForeignOptions struct {
	base.Configured[ForeignOptions]
	n int
}

func TestForeignOptions(t *testing.T) { suite.Run(t, new(ForeignOptions)) }

func (s *ForeignOptions) SetupSuite() { s.n = 1 }
func (s *ForeignOptions) TestN()      { s.Log(s.n) }

type ForeignField struct{ base.Plain[ForeignField] }

func TestForeignField(t *testing.T) { suite.Run(t, new(ForeignField)) }

func (s *ForeignField) SetupSuite()  { s.Address = "there" }
func (s *ForeignField) TestAddress() { s.Log(s.Address) }

// RunElsewhere may be given a filled value, or be embedded beside other options.
type RunElsewhere struct {
	*suite.Suite[RunElsewhere, struct{}]
	N int
}

func (s *RunElsewhere) SetupSuite() { s.N = 1 }
func (s *RunElsewhere) TestN()      { s.Log(s.N) }

type Unkeyed struct {
	*suite.Suite[Unkeyed, struct{}]
	n int
}

func TestUnkeyed(t *testing.T) { suite.Run(t, &Unkeyed{nil, 1}) }

func (s *Unkeyed) SetupSuite() { s.n = 2 }
func (s *Unkeyed) TestN()      { s.Log(s.n) }

type Prepared struct {
	*suite.Suite[Prepared, struct{}]
	n int
}

func TestPrepared(t *testing.T) {
	s := new(Prepared)
	s.reset()
	suite.Run(t, s)
}

func (s *Prepared) reset()      { s.n = 1 }
func (s *Prepared) SetupSuite() { s.reset() }
func (s *Prepared) TestN()      { s.Log(s.n) }

type Isolated struct {
	*suite.Suite[Isolated, struct{}]
	n, m          int
	done          bool
	list, lengths []int
	reversed      *int
	created       []string
}

func TestIsolated(t *testing.T) { suite.Run(t, new(Isolated)) }

func (s *Isolated) SetupSuite() {
	s.n, s.m, s.done, s.list, s.lengths, s.reversed = 1, 1, true, []int{1}, []int{1}, new(int)
	s.create()
}

func (s *Isolated) create() { s.created = append(s.created, s.Name()) }

func (s *Isolated) TearDownTest() {
	for _, name := range s.created {
		s.Log(name)
	}
}

func (s *Isolated) TestCreates() { s.create() }

func (s *Isolated) TestStartsAfresh() {
	s.Equal(0, s.n)
	require.EqualValues(s.T(), s.m, 0)
	s.False(s.done)
	s.Len(s.list, 0)
	s.True(len(s.lengths) == 0 && nil == s.reversed)
}
