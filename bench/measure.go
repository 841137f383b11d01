package main

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

// A load is a piece of work that each framework does.
type load struct {
	name              string
	methods, subtests int
	repeat            int
	pick              bool // -run picks one method
	sleep             bool // setups and bodies take 20 ms, under -parallel 16
	frameworks        []string
}

// larger returns l at ten times its size, for the floor and parasuite.
func (l load) larger() load {
	if l.subtests > 0 {
		l.subtests *= 10
	} else {
		l.methods *= 10
	}
	l.repeat, l.frameworks = max(min(l.repeat, 2), l.repeat/10), frameworks[:2]
	return l
}

func (l load) args(framework string) []string {
	args := []string{"-framework=" + framework, "-test.timeout=10m", "-ginkgo.succinct",
		fmt.Sprint("-methods=", l.methods), fmt.Sprint("-subtests=", l.subtests), fmt.Sprint("-repeat=", l.repeat)}
	if l.pick {
		args = append(args, "-test.run=^TestWork$/^Test00500$", "-ginkgo.focus=Test00500$")
	}
	if l.sleep {
		args = append(args, "-sleep=20ms")
	}
	if l.sleep && framework != "ginkgo" { // it refuses the flag
		args = append(args, "-test.parallel=16")
	}
	return args
}

// A cost is what one test takes, whether it runs or is left out by -run.
type cost struct{ nanoseconds, allocations, bytes float64 }

// A sample has the cost of each round.
type sample []cost

func (l load) run(binary, framework string) (c cost, err error) {
	out, err := exec.Command(binary, l.args(framework)...).CombinedOutput()
	if err == nil {
		_, line, _ := strings.Cut(string(out), "cost:")
		_, err = fmt.Sscan(line, &c.nanoseconds, &c.allocations, &c.bytes)
	}
	if err != nil {
		return c, fmt.Errorf("%s, %s: %w\n%s", l.name, framework, err, out)
	}
	tests := float64(l.repeat * max(l.methods, l.subtests))
	return cost{c.nanoseconds / tests, c.allocations / tests, c.bytes / tests}, nil
}

// measure runs the frameworks in turn, each in a new process, for some rounds.
func (l load) measure(binary string, rounds int) (map[string]sample, error) {
	if l.sleep {
		rounds = min(rounds, 3) // it is slow, and steady
	}
	samples := map[string]sample{}
	for round := range rounds {
		for i := range l.frameworks {
			framework := l.frameworks[(i+round)%len(l.frameworks)]
			c, err := l.run(binary, framework)
			if err != nil {
				return nil, err
			}
			samples[framework] = append(samples[framework], c)
		}
	}
	return samples, nil
}

// median returns the median of f over the rounds of s.
func (s sample) median(f func(round int) float64) float64 {
	values := make([]float64, len(s))
	for i := range s {
		values[i] = f(i)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// times returns how many times as long as other s takes, round by round.
func (s sample) times(other sample) float64 {
	return s.median(func(i int) float64 { return s[i].nanoseconds / other[i].nanoseconds })
}

func (s sample) typical() cost {
	return cost{
		s.median(func(i int) float64 { return s[i].nanoseconds }),
		s.median(func(i int) float64 { return s[i].allocations }),
		s.median(func(i int) float64 { return s[i].bytes }),
	}
}
