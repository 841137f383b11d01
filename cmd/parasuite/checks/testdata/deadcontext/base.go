package deadcontext

import (
	"context"

	"github.com/parasuite/parasuite/suite"
)

// ForOthers may be embedded, in another package, beside TearDownFirst.
type ForOthers struct {
	suite.Basic
	Drop func(context.Context)
}

func (s *ForOthers) TearDownSuite() { s.Drop(s.Context()) }
