// Package causes has tests for each cause of lost time, by the prefix of their
// names. They follow the finding in $ADVICE, as a user would by an edit.
package causes

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/parasuite/parasuite/suite"
	testify "github.com/stretchr/testify/suite"
)

var advice = os.Getenv("ADVICE")

func advised(words ...string) bool {
	for _, word := range words {
		if !strings.Contains(advice, word) {
			return false
		}
	}
	return true
}

func sleep(ms int) { time.Sleep(time.Duration(ms) * time.Millisecond) }

// compute keeps a core busy for a few tenths of a second.
func compute() {
	var sum [32]byte
	for range 3_000_000 {
		sum = sha256.Sum256(sum[:])
	}
}

func entry(t *testing.T, ms int) {
	if advised("t.Parallel()", t.Name()) {
		t.Parallel()
	}
	sleep(ms)
}

func TestEntriesA(t *testing.T) { entry(t, 300) }
func TestEntriesB(t *testing.T) { entry(t, 500) }
func TestEntriesC(t *testing.T) { entry(t, 1) }
func TestEntriesD(t *testing.T) { entry(t, 400) }
func TestEntriesE(t *testing.T) { entry(t, 200) }

func Example_entries() {
	// Output:
}

// waits gives a suite four tests.
type waits struct{}

func (waits) TestA() { sleep(300) }
func (waits) TestB() { sleep(500) }
func (waits) TestC() { sleep(400) }
func (waits) TestD() { sleep(200) }

type Sequential struct {
	suite.Suite[Sequential, struct{}]
	waits
}

func TestSequential(t *testing.T) { suite.Run(t, new(Sequential)) }
func (*Sequential) SetupSuite()   { sleep(100) }
func (*Sequential) SuiteOptions() suite.Options {
	return suite.Options{Parallel: advised("set Options.Parallel")}
}

type Serial struct {
	suite.Suite[Serial, struct{}]
	waits
}

func TestSerial(t *testing.T) { suite.Run(t, new(Serial)) }
func (*Serial) SuiteOptions() suite.Options {
	options := suite.Options{Parallel: true}
	for _, name := range []string{"TestA", "TestC"} {
		if !advised("Options.Serial", name) {
			options.Serial = append(options.Serial, name)
		}
	}
	return options
}

type Testify struct {
	testify.Suite
	waits
}

func TestTestify(t *testing.T) { testify.Run(t, new(Testify)) }

type Table struct{ suite.Suite[Table, struct{}] }

func TestTable(t *testing.T)               { suite.Run(t, new(Table)) }
func (*Table) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }
func (*Table) TestOther()                  { sleep(200) }
func (s *Table) TestRows() {
	for i := range 8 {
		s.Run(fmt.Sprint(i), func(s *Table) {
			if advised("s.Parallel()", "TestRows") {
				s.Parallel()
			}
			sleep(100 + 20*i)
		})
	}
}

func TestSlots(t *testing.T) {
	t.Cleanup(func() { sleep(200) })
	for i := range 7 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			sleep(250 + 20*i)
		})
	}
	sleep(150)
}

var connections = suite.NewLimit("connections", func() int {
	size := 1
	if _, rest, ok := strings.Cut(advice, `raise "connections" to `); ok {
		_, _ = fmt.Sscanf(rest, "%d", &size)
	}
	return size
}())

type Limited struct {
	suite.Suite[Limited, struct{}]
	waits
}

func TestLimited(t *testing.T)               { suite.Run(t, new(Limited)) }
func (*Limited) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }
func (s *Limited) SetupTest()                { s.Acquire(connections) }

// idles gives a suite six tests that take no time.
type idles struct{}

func (idles) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }
func (idles) TestA()                      {}
func (idles) TestB()                      {}
func (idles) TestC()                      {}
func (idles) TestD()                      {}
func (idles) TestE()                      {}
func (idles) TestF()                      {}

type SlowSetup struct {
	suite.Suite[SlowSetup, struct{}]
	idles
}

func TestSetupTest(t *testing.T) { suite.Run(t, new(SlowSetup)) }
func (*SlowSetup) SetupTest()    { compute() }

type SlowTeardown struct {
	suite.Suite[SlowTeardown, struct{}]
	idles
}

func TestTearDownTest(t *testing.T) { suite.Run(t, new(SlowTeardown)) }
func (*SlowTeardown) TearDownTest() { compute() }

type SlowSuite struct {
	suite.Suite[SlowSuite, struct{}]
}

func (*SlowSuite) SetupSuite() { compute() }
func (*SlowSuite) TestA()      {}

func slowSuite(t *testing.T) {
	t.Parallel()
	suite.Run(t, new(SlowSuite))
}

func TestSetupSuiteA(t *testing.T) { slowSuite(t) }
func TestSetupSuiteB(t *testing.T) { slowSuite(t) }
func TestSetupSuiteC(t *testing.T) { slowSuite(t) }
func TestSetupSuiteD(t *testing.T) { slowSuite(t) }

func TestFloorLong(t *testing.T)  { t.Parallel(); sleep(800) }
func TestFloorShort(t *testing.T) { t.Parallel(); sleep(200) }

func TestBusy(t *testing.T) {
	for i := range 8 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			compute()
		})
	}
}
