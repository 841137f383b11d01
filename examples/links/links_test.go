package links_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	testify "github.com/stretchr/testify/suite"

	"github.com/parasuite/parasuite/examples/links"
	"github.com/parasuite/parasuite/suite"
)

var _ testify.TestingSuite // has editors offer "run test" on methods

// LinkSuite gives each test a server of its own, and shares nothing.
type LinkSuite struct {
	*suite.Suite[LinkSuite, struct{}]
	server *httptest.Server
}

func TestLinkSuite(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(LinkSuite))
}

// Inherit lets subtests use the server that SetupTest started.
func (*LinkSuite) SuiteOptions() suite.Options { return suite.Options{Parallel: true, Inherit: true} }

func (s *LinkSuite) SetupTest() {
	s.server = httptest.NewServer(links.NewHandler())
	s.server.Client().CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
}

func (s *LinkSuite) TearDownTest() { s.server.Close() }

func (s *LinkSuite) add(name, target string) (status int) {
	s.Helper()
	response, err := s.server.Client().PostForm(s.server.URL+"/"+name, url.Values{"url": {target}})
	s.Require().NoError(err)
	defer response.Body.Close()
	return response.StatusCode
}

func (s *LinkSuite) follow(name string) (status int, target string) {
	s.Helper()
	response, err := s.server.Client().Get(s.server.URL + "/" + name)
	s.Require().NoError(err)
	defer response.Body.Close()
	return response.StatusCode, response.Header.Get("Location")
}

func (s *LinkSuite) TestFirstLinkKeepsItsName() {
	s.Equal(http.StatusCreated, s.add("docs", "https://example.com/first"))
	s.Equal(http.StatusConflict, s.add("docs", "https://example.com/second"))

	status, target := s.follow("docs")
	s.Equal(http.StatusFound, status)
	s.Equal("https://example.com/first", target)
}

func (s *LinkSuite) TestUnknownName() {
	status, _ := s.follow("docs")
	s.Equal(http.StatusNotFound, status)
}

func (s *LinkSuite) TestBadLinks() {
	for name, target := range map[string]string{"empty": "", "relative": "/docs", "malformed": "https://%"} {
		s.Run(name, func(s *LinkSuite) {
			s.Parallel()
			s.Equal(http.StatusBadRequest, s.add(name, target))
		})
	}
}
