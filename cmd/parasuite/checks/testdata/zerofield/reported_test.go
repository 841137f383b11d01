package zerofield

import (
	"bytes"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Base struct {
	*suite.Suite[Base, struct{}]
	port int
}

func (s *Base) listen() { s.port = 1 }

type Reported struct {
	Base
	*bytes.Buffer
	name  string
	seen  map[string]bool
	count int
}

func TestReported(t *testing.T) { suite.Run(t, new(Reported)) }

func (*Reported) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }

func (s *Reported) SetupSuite() {
	s.listen()
	s.name, s.seen = "a", map[string]bool{}
	s.Buffer = new(bytes.Buffer)
}

func (s *Reported) SetupTest() { s.count = 1 }

func (s *Reported) greeting() string {
	return s.name // want `^s.name is zero here: SetupSuite sets it on another instance; keep it in G, or set Options.Inherit$`
}

func (s *Reported) TestSuiteLevel() {
	s.Log(s.greeting(), s.count)
	s.Log(s.port)      // want `s.port is zero here: SetupSuite`
	s.Log(s.Base.port) // want `s.Base.port is zero here`
	s.seen["a"] = true // want `s.seen is zero here`
	s.WriteString("a") // want `s.Buffer is zero here`
}

func (s *Reported) TestTestLevel() {
	suite.Subtest(s, "a", func(s *Reported) {
		s.Log(s.count) // want `^s.count is zero here: SetupTest sets it on the enclosing test's instance; make these subtests the rows of a table \(suite.Rows\), or set it in SetupSubTest; to share it, reach it through Parent\(\), or set Options.Inherit$`
	})
	s.T().Run("plain", func(t *testing.T) {
		t.Log(s.count)
		t.Log(s.name) // want `s.name is zero here`
	})
}
