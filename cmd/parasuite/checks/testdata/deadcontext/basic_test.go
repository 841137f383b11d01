package deadcontext

import (
	"context"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

func TestOnBasic(t *testing.T) { suite.Run(t, new(OnBasic)) }

type OnBasic struct{ suite.Basic }

func (s *OnBasic) flush(context.Context) {}
func (s *OnBasic) TestIt()               {}

func (s *OnBasic) TearDownTest() {
	s.flush(s.Context()) // want `already cancelled`
}
