// Package shared has base suites for the tests that need them to come from
// another package.
package shared

import (
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/suite"
)

// Globals is the G of both bases.
type Globals struct{ Setups int }

// Generic is a base that is told which suite embeds it.
type Generic[T any] struct {
	*suite.Suite[T, Globals]
	Owner string
}

// SetupTest notes which test the base belongs to.
func (b *Generic[T]) SetupTest() { b.Owner = b.Name() }

// Plain is a base that is not. Its Suite lies behind an unexported pointer.
type Plain struct {
	*hidden
	*require.Assertions
	Owner string
}

type hidden struct {
	suite.Suite[Plain, Globals]
}

// SetupSuite counts its calls.
func (b *Plain) SetupSuite() { b.G().Setups++ }

// SetupTest notes which test the base belongs to.
func (b *Plain) SetupTest() { b.Owner = b.Name() }
