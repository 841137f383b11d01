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

// connect is not part of SetupTest, because the subtests of a test that holds a
// limit run one by one.
func (s *OrderSuite) connect() (store orders.Store, customer string) {
	s.Helper()
	s.Acquire(connections)
	conn, err := s.G().DB.Conn(s.Context())
	s.Require().NoError(err)
	store, customer = orders.Store{Conn: conn}, s.Name()
	s.Cleanup(func() {
		s.NoError(store.Forget(s.CleanupContext(), customer))
		s.NoError(conn.Close())
	})
	return store, customer
}

func (s *OrderSuite) TestCancel() {
	store, customer := s.connect()
	id, err := store.Place(s.Context(), customer, 250)
	s.Require().NoError(err)

	s.ErrorIs(store.Cancel(s.Context(), "someone else", id), orders.ErrNotFound)
	s.NoError(store.Cancel(s.Context(), customer, id))
	s.ErrorIs(store.Cancel(s.Context(), customer, id), orders.ErrNotFound)
}

func (s *OrderSuite) TestNothingIsFree() {
	store, customer := s.connect()
	_, err := store.Place(s.Context(), customer, 0)
	s.ErrorContains(err, "CHECK constraint")
}

func (s *OrderSuite) TestTotal() {
	for name, test := range map[string]struct {
		orders []int
		want   int
	}{
		"none":    {nil, 0},
		"one":     {[]int{250}, 250},
		"several": {[]int{250, 100, 1}, 351},
	} {
		s.Run(name, func(s *OrderSuite) {
			s.Parallel()
			store, customer := s.connect()
			for _, cents := range test.orders {
				_, err := store.Place(s.Context(), customer, cents)
				s.Require().NoError(err)
			}
			total, err := store.Total(s.Context(), customer)
			s.NoError(err)
			s.Equal(test.want, total)
		})
	}
}
