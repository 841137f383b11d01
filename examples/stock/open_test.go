//go:build unix

package stock_test

import (
	"testing"

	"github.com/parasuite/parasuite/examples/stock"
	"github.com/parasuite/parasuite/suite"
)

// OpenSuite sets a variable of the environment, so each test has a process of its own.
// They all use the one server that the first process has started.
type OpenSuite struct{ suite.Basic }

func TestOpenSuite(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(OpenSuite))
}

func (*OpenSuite) SuiteOptions() suite.Options { return suite.Options{Parallel: true, Isolate: true} }

func (s *OpenSuite) SetupTest() {
	server := postgres(s.T())
	s.Acquire(databases)
	s.Setenv("STOCK_DATABASE", server.NewURL(s.T()))
}

func (s *OpenSuite) open() stock.Store {
	s.Helper()
	store, err := stock.Open(s.Context())
	s.Require().NoError(err)
	s.Cleanup(func() { s.NoError(store.Conn.Close(s.CleanupContext())) })
	return store
}

func (s *OpenSuite) TestStartsEmpty() {
	total, err := s.open().Total(s.Context())
	s.Require().NoError(err)
	s.Zero(total)
}

func (s *OpenSuite) TestStoresShareTheDatabase() {
	s.Require().NoError(s.open().Add(s.Context(), "nail", 5))
	s.NoError(s.open().Take(s.Context(), "nail", 5))
}

func (s *OpenSuite) TestNoAddress() {
	s.Setenv("STOCK_DATABASE", "")
	_, err := stock.Open(s.Context())
	s.EqualError(err, "STOCK_DATABASE is not set")
}
