package zerofield

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type store struct{}

func (*store) EXPECT() {}

type Mocks struct {
	suite.Basic
	ofSuite, ofTest *store
	dir             string
}

func TestMocks(t *testing.T) { suite.Run(t, new(Mocks)) }

func (*Mocks) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true}
}

func (s *Mocks) SetupSuite() { s.ofSuite = new(store) }
func (s *Mocks) SetupTest()  { s.ofTest, s.dir = new(store), "a" }

func (s *Mocks) TestIsNotToldToShare() {
	s.ofSuite.EXPECT() // want `: SetupSuite sets it on another instance; make the mock in SetupTest, for each test$`
	s.Run("a", func(s *Mocks) {
		s.ofTest.EXPECT() // want `: SetupTest sets it on the enclosing test's instance; make these subtests the rows of a table \(suite.Rows\), or set it in SetupSubTest$`
	})
	s.Run("b", func(s *Mocks) {
		s.Parallel()
		s.Log(s.dir) // want `or set it in SetupSubTest$`
	})
}
