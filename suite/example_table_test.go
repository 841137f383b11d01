package suite_test

import (
	"fmt"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type ShelfSuite struct {
	suite.Basic
	books []string
}

func (s *ShelfSuite) SetupTest()    { s.books = []string{"Emma"} }
func (s *ShelfSuite) TearDownTest() { fmt.Println(s.books) }

func (*ShelfSuite) TestAdd() suite.Table {
	return suite.Rows(map[string]string{"novel": "Ulysses", "play": "Hamlet"},
		func(s *ShelfSuite, book string) {
			s.books = append(s.books, book)
			s.Len(s.books, 2)
		})
}

// Each row is a whole test, with its own instance, SetupTest and TearDownTest.
func ExampleRows() {
	goTest(func(t *testing.T) { // stands for func TestShelfSuite(t *testing.T)
		suite.Run[ShelfSuite, struct{}](t)
	})
	// Unordered output:
	// [Emma Ulysses]
	// [Emma Hamlet]
}
