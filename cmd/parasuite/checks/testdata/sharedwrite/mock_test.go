package sharedwrite

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

// prices has the methods that mockery and gomock generate.
type prices struct{}

func (p *prices) EXPECT() *prices       { return p }
func (p *prices) Get(...any) *prices    { return p }
func (p *prices) Return(...any) *prices { return p }

type Mocks struct {
	suite.Basic
	ofSuite, ofTest *prices
}

func TestMocks(t *testing.T) { suite.Run(t, new(Mocks)) }

func (*Mocks) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Inherit: true}
}

func (s *Mocks) SetupSuite() { s.ofSuite = new(prices) }
func (s *Mocks) SetupTest()  { s.ofTest = new(prices) }

func (s *Mocks) TestInherited() {
	for name, want := range map[string]int{"a": 1, "b": 2} {
		s.Run(name, func(s *Mocks) {
			s.Parallel()
			s.ofTest.EXPECT().Get().Return(want)     // want `^parallel tests share the mock s.ofTest, so one may get the answer that is meant for another: make these subtests the rows of a table \(suite.Rows\), or make it in SetupSubTest$`
			s.ofTest.EXPECT().Get(name).Return(want) // The argument tells them apart.
			s.ofTest.EXPECT().Get("all").Return(0)   // All want the same answer.
		})
		s.Run(name, func(s *Mocks) { s.ofTest.EXPECT().Get(1).Return(want) })
	}
}

func (s *Mocks) TestOne() {
	s.ofTest.EXPECT().Get().Return(1)
	s.ofSuite.EXPECT().Get("one").Return(1)
	s.ofSuite.EXPECT().Get().Return(1) // want `share the mock s.ofSuite, .*: make it in SetupTest$`
}

func (s *Mocks) TestTwo() {
	s.ofTest.EXPECT().Get().Return(2)
	s.ofSuite.EXPECT().Get().Return(2) // want `share the mock s.ofSuite`
}
