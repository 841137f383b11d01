//go:build compare && unix

// Package compare runs the same tests in two shapes, for docs/postgres.md:
//
//	go test -tags compare -parallel 8 ./stock/compare -v -wait 100ms | grep '^--- '
package compare

import (
	"flag"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	testify "github.com/stretchr/testify/suite"

	"github.com/parasuite/parasuite/examples/stock"
	"github.com/parasuite/parasuite/examples/stock/pgtest"
	"github.com/parasuite/parasuite/suite"
)

var wait = flag.Duration("wait", 0, "how long each test waits for the server")

func TestMain(m *testing.M) { suite.Main(m) }

// work has the tests of both shapes.
type work struct {
	test  *testing.T
	store stock.Store
}

func (w *work) do() {
	require.NoError(w.test, w.store.Add(w.test.Context(), "nail", 1))
	_, err := w.store.Conn.Exec(w.test.Context(), "SELECT pg_sleep($1)", wait.Seconds())
	require.NoError(w.test, err)
	total, err := w.store.Total(w.test.Context())
	require.NoError(w.test, err)
	require.Equal(w.test, 1, total)
}

func (w *work) Test0() { w.do() }
func (w *work) Test1() { w.do() }
func (w *work) Test2() { w.do() }
func (w *work) Test3() { w.do() }
func (w *work) Test4() { w.do() }
func (w *work) Test5() { w.do() }
func (w *work) Test6() { w.do() }
func (w *work) Test7() { w.do() }
func (w *work) Test8() { w.do() }
func (w *work) Test9() { w.do() }

type before struct {
	testify.Suite
	work
}

func (s *before) SetupSuite() { s.store.Conn = pgtest.Start(s.T(), stock.Schema).NewDatabase(s.T()) }

func (s *before) SetupTest() {
	s.test = s.T()
	_, err := s.store.Conn.Exec(s.test.Context(), "TRUNCATE stock")
	s.Require().NoError(err)
}

var postgres = suite.NewFixture("postgres", func(t testing.TB) *pgtest.Server { return pgtest.Start(t, stock.Schema) })

type after struct {
	suite.Basic
	work
}

func (*after) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }
func (s *after) SetupTest()                { s.test, s.store.Conn = s.T(), postgres.Get(s.T()).NewDatabase(s.T()) }

func TestBefore(t *testing.T) { fourTimes(t, func(t *testing.T) { testify.Run(t, new(before)) }) }

func TestAfter(t *testing.T) {
	t.Run("all", func(t *testing.T) { // so that the time of TestAfter covers its parallel subtests
		fourTimes(t, func(t *testing.T) { t.Parallel(); suite.Run(t, new(after)) })
	})
}

func fourTimes(t *testing.T, entry func(*testing.T)) {
	for i := range 4 {
		t.Run(fmt.Sprint(i), entry)
	}
}
