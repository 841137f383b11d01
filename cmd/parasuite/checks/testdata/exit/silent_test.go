package exit

import (
	"log"
	"os"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Silent struct{ suite.Basic }

func TestSilent(t *testing.T) { suite.Run(t, new(Silent)) }

func (s *Silent) TestAsChildProcess() {
	if os.Getenv("CHILD") != "" {
		log.Fatal("as planned")
	}
}

func (s *Silent) TestHelperProcess() {
	role := os.Getenv("ROLE")
	if role == "" {
		return
	}
	defer os.Exit(0)
}

func (s *Silent) TestSwitch() {
	switch os.Getenv("ROLE") {
	case "child":
		os.Exit(3)
	}
}

func (s *Silent) TestCase() {
	switch {
	case len(os.Args) > 9:
		os.Exit(3)
	}
}

var inChild = os.Getenv("CHILD") != ""

func (s *Silent) TestVariable() {
	if inChild {
		os.Exit(3)
	}
}

func isChild() bool { return os.Getenv("CHILD") != "" }

func (s *Silent) TestPredicate() {
	if isChild() {
		os.Exit(3)
	}
}

var onFatal func()

func (s *Silent) TestNeverCalled() { onFatal = func() { os.Exit(1) } }

func TestMain(m *testing.M) { os.Exit(m.Run()) }
