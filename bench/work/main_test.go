// Package work does one piece of work with one framework, and prints its cost.
// The command in the parent directory runs it, with the suites' methods added.
package work

import (
	"flag"
	"fmt"
	"runtime"
	"testing"
	"time"
)

var (
	framework = flag.String("framework", "", "floor, parasuite, basic, testify or ginkgo")
	methods   = flag.Int("methods", 1, "test methods in a suite")
	subtests  = flag.Int("subtests", 0, "subtests of a suite's only method")
	repeat    = flag.Int("repeat", 1, "suites to run; more than one are preceded by a warm-up")
	sleep     = flag.Duration("sleep", 0, "length of each setup and each body; makes tests parallel")
)

// names are those of the methods or subtests.
var names []string

// hook is every setup hook and body, and teardown every teardown hook.
func hook() {
	if *sleep > 0 {
		time.Sleep(*sleep)
	}
}

func teardown() {}

// A generated file fills these with a function for each number of methods.
var (
	parasuites = map[int]func(*testing.T){}
	basics     = map[int]func(*testing.T){}
	testifies  = map[int]func(*testing.T){}
)

func TestWork(t *testing.T) {
	if *framework == "" {
		t.Skip("run by make bench")
	}
	for i := range max(*methods, *subtests) {
		names = append(names, fmt.Sprintf("Test%05d", i))
	}
	suite := map[string]func(*testing.T){
		"floor": floor, "parasuite": parasuites[*methods], "basic": basics[*methods], "testify": testifies[*methods], "ginkgo": ginkgoSpecs,
	}[*framework]
	if *repeat == 1 || *framework == "ginkgo" {
		measure(t)
		suite(t) // directly, since each level of a name adds to the cost of -run
		return
	}
	t.Run("warm-up", suite)
	measure(t)
	for range *repeat {
		t.Run("suite", suite)
	}
}

// measure prints the cost of the rest of t, with its parallel subtests and cleanups.
func measure(t *testing.T) {
	var before, after runtime.MemStats
	var start time.Time
	t.Cleanup(func() {
		elapsed := time.Since(start)
		runtime.ReadMemStats(&after)
		fmt.Println("cost:", elapsed.Nanoseconds(), after.Mallocs-before.Mallocs, after.TotalAlloc-before.TotalAlloc)
	})
	runtime.GC()
	runtime.ReadMemStats(&before)
	start = time.Now()
}
