package suite_test

import (
	"testing"

	"github.com/parasuite/parasuite/internal/testkit/child"
	"github.com/parasuite/parasuite/suite"
)

// withMain lets an example run a test under suite.Main.
func withMain(test func(*testing.T)) func(*testing.T) {
	return func(t *testing.T) { suite.Main(tests(func() { t.Run("tests", test) })) }
}

// tests stands in for a *testing.M.
type tests func()

func (run tests) Run() int {
	run()
	return 0
}

// TestRegionSuite runs the suite of ExampleOptions_isolate. An example cannot do that
// itself: it captures the output through which an isolated test reports.
func TestRegionSuite(t *testing.T) {
	if !child.HasGo("go1.25") {
		t.Skip("Options.Isolate needs Go 1.25")
	}
	suite.Run[RegionSuite, struct{}](t)
}
