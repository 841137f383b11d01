package defaultclient

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type OneServer struct{ suite.Basic }

func TestOneServer(t *testing.T) { suite.Run(t, new(OneServer)) }

func (*OneServer) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true}
}

func (s *OneServer) SetupSuite() { s.Cleanup(httptest.NewServer(nil).Close) }
func (s *OneServer) TestGet()    { http.Get("") }

type Isolated struct{ suite.Basic }

func TestIsolated(t *testing.T) { suite.Run(t, new(Isolated)) }

func (*Isolated) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Isolate: true}
}

func (s *Isolated) TestGet() {
	server := httptest.NewServer(nil)
	defer server.Close()
	http.Get(server.URL)
}
