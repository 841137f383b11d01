package orders_test

import (
	"database/sql"
	"path/filepath"
	"testing"

	testify "github.com/stretchr/testify/suite"
	_ "modernc.org/sqlite"

	"github.com/parasuite/parasuite/examples/orders"
	"github.com/parasuite/parasuite/suite"
)

var _ testify.TestingSuite // has editors offer "run test" on methods

const maxConnections = 4

var connections = suite.NewLimit("database connections", maxConnections)

type Globals struct{ DB *sql.DB }

// OrderSuite shares one database. Each test orders as a customer of its own, so
// no test sees another's rows.
type OrderSuite struct {
	*suite.Suite[OrderSuite, Globals]
	store    orders.Store
	customer string
}

func TestOrderSuite(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(OrderSuite))
}

func (*OrderSuite) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }

func (s *OrderSuite) SetupSuite() {
	db, err := sql.Open("sqlite", filepath.Join(s.TempDir(), "orders.db")+"?_pragma=busy_timeout(30000)&_pragma=journal_mode(WAL)")
	s.Require().NoError(err)
	s.G().DB = db
	db.SetMaxOpenConns(maxConnections)
	_, err = db.ExecContext(s.Context(), orders.Schema)
	s.Require().NoError(err)
}

// TearDownSuite runs after every parallel test, and even if SetupSuite failed.
func (s *OrderSuite) TearDownSuite() {
	if db := s.G().DB; db != nil {
		s.NoError(db.Close())
	}
}

func (s *OrderSuite) SetupTest() {
	s.Acquire(connections)
	conn, err := s.G().DB.Conn(s.Context())
	s.Require().NoError(err)
	s.store, s.customer = orders.Store{Conn: conn}, s.Name()
	s.Cleanup(func() {
		s.NoError(s.store.Forget(s.CleanupContext(), s.customer))
		s.NoError(conn.Close())
	})
}

func (s *OrderSuite) TestCancel() {
	id, err := s.store.Place(s.Context(), s.customer, 250)
	s.Require().NoError(err)

	s.ErrorIs(s.store.Cancel(s.Context(), "someone else", id), orders.ErrNotFound)
	s.NoError(s.store.Cancel(s.Context(), s.customer, id))
	s.ErrorIs(s.store.Cancel(s.Context(), s.customer, id), orders.ErrNotFound)
}

func (s *OrderSuite) TestNothingIsFree() {
	_, err := s.store.Place(s.Context(), s.customer, 0)
	s.ErrorContains(err, "CHECK constraint")
}

func (*OrderSuite) TestTotal() suite.Table {
	type row struct {
		orders []int
		want   int
	}
	return suite.Rows(map[string]row{
		"none":    {nil, 0},
		"one":     {[]int{250}, 250},
		"several": {[]int{250, 100, 1}, 351},
	}, func(s *OrderSuite, r row) {
		for _, cents := range r.orders {
			_, err := s.store.Place(s.Context(), s.customer, cents)
			s.Require().NoError(err)
		}
		total, err := s.store.Total(s.Context(), s.customer)
		s.NoError(err)
		s.Equal(r.want, total)
	})
}
