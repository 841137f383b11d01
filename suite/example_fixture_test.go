package suite_test

import (
	"fmt"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

var broker = suite.NewFixture("broker", func(t testing.TB) string {
	fmt.Println("the broker starts")
	t.Cleanup(func() { fmt.Println("the broker stops") })
	return "broker.test:5672"
})

type QueueSuite struct{ suite.Basic }

func (s *QueueSuite) TestPublish() { fmt.Println("a suite uses", broker.Get(s.T())) }

// A suite and a plain test share one broker. It starts when the first of them asks,
// and stops after all tests.
func ExampleFixture() {
	goTest(withMain(func(t *testing.T) { // withMain stands for func TestMain(m *testing.M) { suite.Main(m) }
		suite.Run[QueueSuite, struct{}](t)
		fmt.Println("a plain test uses", broker.Get(t))
	}))
	// Output:
	// the broker starts
	// a suite uses broker.test:5672
	// a plain test uses broker.test:5672
	// the broker stops
}
