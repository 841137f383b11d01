//go:build unix

package stock_test

import (
	"testing"
	"time"

	"github.com/parasuite/parasuite/examples/stock"
	"github.com/parasuite/parasuite/examples/stock/pgtest"
	"github.com/parasuite/parasuite/suite"
)

func TestMain(m *testing.M) {
	suite.DefaultParallel(16) // the tests mostly wait for the server
	suite.Main(m)
}

// The server starts once, when a test first asks, whatever -count says. The fixture
// is a shared one, so isolated tests use that server too.
var serverDir = suite.NewSharedFixture("postgres", func(t testing.TB) string {
	return pgtest.Start(t, stock.Schema).Dir
})

func postgres(t testing.TB) *pgtest.Server { return &pgtest.Server{Dir: serverDir.Get(t)} }

// At most eight tests have a database at once, in all processes together.
var databases = suite.NewLimit("databases", 8)

// Base gives each test, and each row of a table, a database of its own.
type Base struct {
	suite.Basic
	store stock.Store
}

func (*Base) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Timeout: time.Minute, AbandonAfter: 5 * time.Second}
}

func (s *Base) SetupTest() {
	server := postgres(s.T())
	s.Acquire(databases)
	s.store = stock.Store{Conn: server.NewDatabase(s.T())}
}

func (s *Base) add(item string, n int) {
	s.Helper()
	s.Require().NoError(s.store.Add(s.Context(), item, n))
}

func (s *Base) total() int {
	s.Helper()
	total, err := s.store.Total(s.Context())
	s.Require().NoError(err)
	return total
}
