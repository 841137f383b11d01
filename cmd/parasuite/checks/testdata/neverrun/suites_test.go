package neverrun

import (
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Forgotten struct { // want `^the tests of Forgotten never run: add a test function that passes it to suite.Run$`
	*suite.Suite[Forgotten, struct{}]
}

var _ interface{ TestA() } = (*Forgotten)(nil)

func (s *Forgotten) TestA() { s.Run("a", func(*Forgotten) {}) }

type (
	Embedded      struct{ suite.Basic }
	ByHelper      struct{ suite.Basic }
	Constructed   struct{ suite.Basic }
	RunOutside    struct{ suite.Basic }
	RunWithTheTag struct{ suite.Basic }
	OnlyInherits  struct{ Embedded }
)

func (*Embedded) TestA()      {}
func (*ByHelper) TestA()      {}
func (*Constructed) TestA()   {}
func (*RunOutside) TestA()    {}
func (*RunWithTheTag) TestA() {}

func runAll[T any](*testing.T, ...any) {}

func TestIndirect(t *testing.T) { runAll[ByHelper](t, &Constructed{}) }
