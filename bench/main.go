// Bench does the same work with hand-written t.Run and t.Cleanup (the floor),
// parasuite, testify's suite and Ginkgo, and prints their costs as ratios.
// It also compares the time that packages of suites take to compile, and measures
// isolation and tables.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
)

var frameworks = []string{"floor", "parasuite", "basic", "testify", "ginkgo"}

var loads = []load{
	{name: "1,000 empty methods", methods: 1000, repeat: 20, frameworks: frameworks},
	{name: "10 empty methods", methods: 10, repeat: 2000, frameworks: frameworks},
	{name: "10,000 subtests", methods: 1, subtests: 10000, repeat: 2, frameworks: frameworks},
	{name: "one method of 1,000, by -run", methods: 1000, repeat: 1, pick: true, frameworks: frameworks},
	{name: "64 tests of 40 ms, -parallel 16", methods: 64, repeat: 1, sleep: true, frameworks: frameworks},
}

// A result is a load with its samples, by framework, at both sizes.
type result struct {
	load
	usual, larger map[string]sample
}

func main() {
	if file := os.Getenv(timesVariable); file != "" {
		os.Exit(runTool(file, os.Args[1:]))
	}
	rounds := flag.Int("rounds", 21, "how often to run each framework")
	chartFile := flag.String("chart", "", "write an SVG chart to `file`")
	only := flag.String("only", "", "measure only `what`: compile, run or isolate")
	flag.Parse()
	if *only == "" || *only == "compile" {
		if err := printCompileTimes(max(*rounds/3, 1)); err != nil {
			log.Fatal(err)
		}
	}
	if *only == "" || *only == "run" {
		printRunTimes(max(*rounds, 1), *chartFile)
	}
	if *only == "" || *only == "isolate" {
		if err := printIsolation(max(*rounds/3, 1)); err != nil {
			log.Fatal(err)
		}
	}
}

func printRunTimes(rounds int, chartFile string) {
	results, err := measureAll(rounds)
	if err != nil {
		log.Fatal(err)
	}
	printRatios(results)
	printScaling(results)
	if chartFile == "" {
		return
	}
	if err := os.WriteFile(chartFile, []byte(chart(results)), 0o644); err != nil {
		log.Fatal(err)
	}
}

func measureAll(rounds int) ([]result, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	all := slices.Clone(loads)
	for _, l := range loads {
		all = append(all, l.larger())
	}
	binary, err := build(dir, "work", suites(all))
	if err != nil {
		return nil, err
	}
	results := make([]result, len(loads))
	for i, l := range loads {
		fmt.Fprintln(os.Stderr, "measuring", l.name)
		r := &results[i]
		r.load = l
		if r.usual, err = l.measure(binary, rounds); err != nil {
			return nil, err
		}
		if r.larger, err = l.larger().measure(binary, rounds); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func printRatios(results []result) {
	fmt.Println("\n| work | floor, a test | `Suite[T, G]` | `Basic` | testify | Ginkgo |\n| --- | --- | --- | --- | --- | --- |")
	for _, r := range results {
		floor := r.usual["floor"]
		fmt.Printf("| %s | %.1f µs |", r.name, floor.typical().nanoseconds/1000)
		for _, name := range frameworks[1:] {
			s := r.usual[name]
			fmt.Printf(" %.2f×, %+.1f |", s.times(floor), s.typical().allocations-floor.typical().allocations)
		}
		fmt.Println()
	}
	for _, r := range results {
		if r.pick {
			fmt.Printf("\n%s: testify takes %.1f× as long as parasuite\n", r.name, r.usual["testify"].times(r.usual["parasuite"]))
		}
	}
}

func printScaling(results []result) {
	fmt.Println("\n| work, at ten times the size | time against the floor | time a test, against the usual size | bytes a test, likewise |\n| --- | --- | --- | --- |")
	for _, r := range results {
		usual, larger := r.usual["parasuite"].typical(), r.larger["parasuite"].typical()
		fmt.Printf("| %s | %.2f× | %.2f× | %.2f× |\n", r.name,
			r.larger["parasuite"].times(r.larger["floor"]), larger.nanoseconds/usual.nanoseconds, larger.bytes/usual.bytes)
	}
}
