package suite_test

import (
	"os"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type RegionSuite struct{ suite.Basic }

func (*RegionSuite) SuiteOptions() suite.Options { return suite.Options{Parallel: true, Isolate: true} }

func (s *RegionSuite) TestNorth() {
	s.Setenv("REGION", "north")
	s.Equal("north", os.Getenv("REGION"))
}

func (s *RegionSuite) TestSouth() {
	s.Setenv("REGION", "south")
	s.Equal("south", os.Getenv("REGION"))
}

// Two parallel tests set the same variable, each in a process of its own.
func ExampleOptions_isolate() {
	goTest(func(t *testing.T) { // stands for func TestRegionSuite(t *testing.T)
		suite.Run[RegionSuite, struct{}](t)
	})
}
