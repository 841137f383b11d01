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

// The rows overlap with each other and with other tests, as far as the limit allows.
func (*TakeSuite) TestFromFiveNails() suite.Table {
	type row struct {
		item    string
		n, left int
		err     error
	}
	return suite.Rows(map[string]row{
		"some":     {item: "nail", n: 2, left: 3},
		"all":      {item: "nail", n: 5, left: 0},
		"too many": {item: "nail", n: 6, left: 5, err: stock.ErrShort},
		"unknown":  {item: "screw", n: 1, left: 5, err: stock.ErrShort},
	}, func(s *TakeSuite, r row) {
		s.add("nail", 5)
		s.Require().ErrorIs(s.store.Take(s.Context(), r.item, r.n), r.err)
		s.Equal(r.left, s.total())
	})
}

func BenchmarkTake(b *testing.B) {
	store := stock.Store{Conn: postgres(b).NewDatabase(b)}
	require.NoError(b, store.Add(b.Context(), "nail", 1<<30))
	for b.Loop() {
		require.NoError(b, store.Take(b.Context(), "nail", 1))
	}
}
