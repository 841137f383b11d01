package suite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Prices struct{ Cents map[string]int }

type CartSuite struct {
	*suite.Suite[CartSuite, Prices]
	cart []string // each test has its own
}

func (s *CartSuite) SetupSuite()    { s.G().Cents = map[string]int{"tea": 250} }
func (s *CartSuite) SetupTest()     { s.cart = strings.Fields("tea tea") }
func (s *CartSuite) TearDownTest()  { fmt.Println("TearDownTest") }
func (s *CartSuite) TearDownSuite() { fmt.Println("TearDownSuite") }

func (s *CartSuite) TestTotal() {
	s.Parallel()
	s.Run("tea", func(s *CartSuite) {
		s.Parallel()
		s.Equal(500, len(s.Parent().cart)*s.G().Cents["tea"])
		fmt.Println("the subtest")
	})
	fmt.Println("the method returns")
}

// Teardown waits for parallel tests and subtests, so it follows the return of Run.
func Example() {
	goTest(func(t *testing.T) { // stands for func TestCartSuite(t *testing.T)
		suite.Run[CartSuite, Prices](t) // from Go 1.24, also suite.Run(t, new(CartSuite))
		fmt.Println("Run returns")
	})
	// Output:
	// Run returns
	// the method returns
	// the subtest
	// TearDownTest
	// TearDownSuite
}
