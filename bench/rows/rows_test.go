// Package rows has the work that shows the cost of tables and of isolation. It imports
// little, so that its binary starts as fast as a user's can.
package rows

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parasuite/parasuite/suite"
)

var size = flag.Int("size", 0, "how many tests to run, or megabytes to print")

// measure prints the time that the rest of t takes, and the most memory that the process has had.
func measure(t *testing.T) {
	if *size == 0 {
		t.Skip("run by make bench")
	}
	if os.Getenv("PARASUITE_ISOLATED_TEST") != "" {
		return // a child runs the entry function too
	}
	start := time.Now()
	t.Cleanup(func() {
		elapsed := time.Since(start)
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		fmt.Println("cost:", elapsed.Nanoseconds(), memory.Sys)
	})
}

type base struct {
	suite.Basic
	isolate bool
}

func (s *base) SuiteOptions() suite.Options { return suite.Options{Isolate: s.isolate} }
func (*base) SetupTest()                    {}
func (*base) TearDownTest()                 {}

// A generated file fills this with a suite for each number of methods.
var suites = map[int]func(*testing.T, base){}

func TestMethods(t *testing.T) {
	measure(t)
	suites[*size](t, base{})
}

func TestIsolatedMethods(t *testing.T) {
	measure(t)
	suites[*size](t, base{isolate: true})
}

func TestBareStarts(t *testing.T) {
	measure(t)
	for range *size {
		if out, err := exec.Command(os.Args[0], "-test.run=^$").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
}

type table struct{ base }

func (*table) TestRows() suite.Table {
	rows := map[string]int{}
	for i := range *size {
		rows[strconv.Itoa(i)] = i
	}
	return suite.Rows(rows, func(*table, int) {})
}

func TestRows(t *testing.T) {
	measure(t)
	suite.Run(t, new(table))
}

type loud struct{ base }

func (*loud) TestPrints() {
	megabyte := strings.Repeat(strings.Repeat("x", 99)+"\n", 10_000)
	for range *size {
		fmt.Print(megabyte)
	}
}

func TestOutput(t *testing.T) {
	measure(t)
	suite.Run(t, &loud{base{isolate: true}})
}
