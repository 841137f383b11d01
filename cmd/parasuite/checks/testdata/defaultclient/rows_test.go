package defaultclient

import (
	"net/http"

	"github.com/parasuite/parasuite/suite"
)

func (*Reported) TestRows() suite.Table {
	return suite.Rows(map[string]int{"a": 1}, func(s *Reported, _ int) {
		http.Get(s.server.URL) // want `uses the default transport`
	})
}
