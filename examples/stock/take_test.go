//go:build unix

package stock_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	testify "github.com/stretchr/testify/suite"

	"github.com/parasuite/parasuite/examples/stock"
	"github.com/parasuite/parasuite/suite"
)

type TakeSuite struct{ Base }

var _ testify.TestingSuite = (*TakeSuite)(nil) // for editors and linters

func TestTakeSuite(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(TakeSuite))
}

func (s *TakeSuite) TestSome() {
	s.add("nail", 5)
	s.Require().NoError(s.store.Take(s.Context(), "nail", 2))
	s.Equal(3, s.total())
}

func (s *TakeSuite) TestTooMany() {
	s.add("nail", 5)
	s.Require().ErrorIs(s.store.Take(s.Context(), "nail", 6), stock.ErrShort)
	s.Equal(5, s.total())
}

func (s *TakeSuite) TestUnknown() {
	s.ErrorIs(s.store.Take(s.Context(), "nail", 1), stock.ErrShort)
}

func BenchmarkTake(b *testing.B) {
	store := stock.Store{Conn: postgres.Get(b).NewDatabase(b)}
	require.NoError(b, store.Add(b.Context(), "nail", 1<<30))
	for b.Loop() {
		require.NoError(b, store.Take(b.Context(), "nail", 1))
	}
}
