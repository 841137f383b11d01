package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// printIsolation prints the cost of Options.Isolate, and of a table's rows.
func printIsolation(rounds int) error {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary, err := build(dir, "rows", methodSuites(200, 1000, 10_000))
	if err != nil {
		return err
	}
	fmt.Println("\n| work | against | time a test | peak memory of the first process |\n| --- | --- | --- | --- |")
	for _, c := range []struct {
		name, against string
		work, base    rowLoad
		rounds        int
	}{
		{"200 isolated empty methods", "bare starts of the binary", rowLoad{"TestIsolatedMethods", 200}, rowLoad{"TestBareStarts", 200}, rounds},
		{"10,000 isolated methods", "1,000", rowLoad{"TestIsolatedMethods", 10_000}, rowLoad{"TestIsolatedMethods", 1000}, 1},
		{"one isolated test that prints 200 MB", "one that prints 2 MB", rowLoad{"TestOutput", 200}, rowLoad{"TestOutput", 2}, 1},
		{"1,000 rows", "1,000 methods", rowLoad{"TestRows", 1000}, rowLoad{"TestMethods", 1000}, rounds},
		{"100,000 rows", "10,000", rowLoad{"TestRows", 100_000}, rowLoad{"TestRows", 10_000}, rounds},
	} {
		var work, base sample
		for range c.rounds {
			w, workErr := c.work.run(binary)
			b, baseErr := c.base.run(binary)
			if err := errors.Join(workErr, baseErr); err != nil {
				return err
			}
			work, base = append(work, w), append(base, b)
		}
		fmt.Printf("| %s | %s | %.2f× (%.0f µs) | %.0f MB against %.0f |\n", c.name, c.against,
			work.times(base), work.typical().nanoseconds/1000, work.typical().bytes/1e6, base.typical().bytes/1e6)
	}
	return nil
}

// A rowLoad is an entry function of package rows, and how much it is to do.
type rowLoad struct {
	entry string
	size  int
}

// run returns the time for each unit of the size, and the memory in all.
func (l rowLoad) run(binary string) (c cost, err error) {
	out, err := exec.Command(binary, "-test.run=^"+l.entry+"$", fmt.Sprint("-size=", l.size)).CombinedOutput()
	if err == nil {
		_, line, _ := strings.Cut(string(out), "cost:")
		_, err = fmt.Sscan(line, &c.nanoseconds, &c.bytes)
	}
	if err != nil {
		return c, fmt.Errorf("%s: %w\n%s", l.entry, err, out)
	}
	c.nanoseconds /= float64(l.size)
	return c, nil
}

// methodSuites returns the source of a suite for each number of methods.
func methodSuites(sizes ...int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "package rows\nimport (%q; %q)\n", "testing", ourSuite)
	for _, n := range sizes {
		fmt.Fprintf(&b, "type s%[1]d struct{ base }\nfunc init() { suites[%[1]d] = func(t *testing.T, b base) { suite.Run(t, &s%[1]d{b}) } }\n", n)
		for i := range n {
			fmt.Fprintf(&b, "func (*s%d) Test%05d() {}\n", n, i)
		}
	}
	return b.String()
}
