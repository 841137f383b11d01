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

type ten struct{ base }

func (*ten) Test0() {}
func (*ten) Test1() {}
func (*ten) Test2() {}
func (*ten) Test3() {}
func (*ten) Test4() {}
func (*ten) Test5() {}
func (*ten) Test6() {}
func (*ten) Test7() {}
func (*ten) Test8() {}
func (*ten) Test9() {}

// runMethods runs suites of ten methods in a tree, where a child finds its own at once.
func runMethods(t *testing.T, methods int, isolate bool) {
	if methods <= 10 {
		suite.Run(t, &ten{base{isolate: isolate}})
		return
	}
	groups := min(methods/10, 10)
	for i := range groups {
		t.Run(strconv.Itoa(i), func(t *testing.T) { runMethods(t, methods/groups, isolate) })
	}
}

func TestMethods(t *testing.T) {
	measure(t)
	runMethods(t, *size, false)
}

func TestIsolatedMethods(t *testing.T) {
	measure(t)
	runMethods(t, *size, true)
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
