package exit

import (
	"log"
	"os"
	"testing"

	"github.com/parasuite/parasuite/suite"
)

type Reported struct{ suite.Basic }

func TestReported(t *testing.T) { suite.Run(t, new(Reported)) }

func (s *Reported) SetupSuite() {
	log.Fatalf("no database") // want `^log.Fatalf ends the test binary, so teardown and the remaining tests never run: fail the test with T\(\).Fatal$`
}

func (s *Reported) must(err error) {
	if err != nil {
		os.Exit(1)
	}
}

func connect() error { return os.Chdir(os.Getenv("DIR")) }

func (s *Reported) TestConnects() {
	if connect() != nil {
		log.Fatal() // want `fail the test with T\(\).Fatal, or set Options.Isolate$`
	}
}

func (s *Reported) TestForms() {
	s.must(nil)              // want `os.Exit ends .* reached through s.must`
	go log.Default().Fatal() // want `fail the test with T\(\).Error, or`
}

type Isolated struct{ suite.Basic }

func TestIsolated(t *testing.T) { suite.Run(t, new(Isolated)) }

func (*Isolated) SuiteOptions() suite.Options {
	return suite.Options{Isolate: true, Serial: []string{"TestSerial"}}
}

func (s *Isolated) TestAlone() { os.Exit(1) }

func (s *Isolated) TestSerial() {
	os.Exit(1) // want `, or take TestSerial out of Options.Serial$`
}
