package defaultclient

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Reported struct {
	suite.Basic
	server *httptest.Server
}

func TestReported(t *testing.T) { suite.Run(t, new(Reported)) }

func (*Reported) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Serial: []string{"TestSerial"}}
}

func (s *Reported) SetupTest() {
	s.server = httptest.NewServer(nil)
	s.Cleanup(s.server.Close)
}

func (s *Reported) TestForms() {
	http.Get(s.server.URL)     // want `^http.Get uses the default transport, whose connections a parallel test breaks when it closes its httptest server: use the server's Client\(\)$`
	http.DefaultClient.Do(nil) // want `http.DefaultClient.Do uses`
	client := &http.Client{Timeout: 1}
	s.Run("a", func(*Reported) {
		client.Head("") // want `client.Head uses`
	})
}

func (s *Reported) TestOwnTransport() {
	s.server.Client().Get(s.server.URL)
	client := &http.Client{}
	client.Transport = new(http.Transport)
	client.Get(s.server.URL)
	http.Header{}.Get("a")
}

func configure(client *http.Client) { client.Transport = new(http.Transport) }

func (s *Reported) TestConfiguredElsewhere() {
	client := &http.Client{}
	configure(client)
	client.Get(s.server.URL)
}

func (s *Reported) TestSerial() { http.Get(s.server.URL) }
