package journal_test

import (
	"testing"

	testify "github.com/stretchr/testify/suite"

	"github.com/parasuite/parasuite/examples/files/filetest"
	"github.com/parasuite/parasuite/examples/files/journal"
	"github.com/parasuite/parasuite/suite"
)

var _ testify.TestingSuite // has editors offer "run test" on methods

type JournalSuite struct {
	filetest.Base[JournalSuite]
}

func TestJournalSuite(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(JournalSuite))
}

// SetupTest hides the base's hook, and so calls it.
func (s *JournalSuite) SetupTest() {
	s.Base.SetupTest()
	s.Require().NoError(journal.Append(s.Path, "opened"))
}

func (s *JournalSuite) TestCreatesTheFile() {
	s.Equal("\"opened\"\n", s.Read())
}

func (s *JournalSuite) TestEntryStaysOnOneLine() {
	s.NoError(journal.Append(s.Path, "two\nlines"))
	s.Equal("\"opened\"\n\"two\\nlines\"\n", s.Read())
}
