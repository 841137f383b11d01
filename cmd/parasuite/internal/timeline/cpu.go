package timeline

import (
	"slices"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// shareCPU gives the CPU time of each moment, in equal parts, to the steps that
// were at work then. Nothing tells which goroutine really used it.
func shareCPU(root *Test, samples []gotest.Sample) {
	// An edge is where a step starts or ends.
	type edge struct {
		at     time.Time
		step   *Step
		change int
	}
	var edges []edge
	for t := range root.All() {
		for i := range t.Steps {
			if s := &t.Steps[i]; s.Op == Work {
				edges = append(edges, edge{s.Start, s, 1}, edge{s.End, s, -1})
			}
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return a.at.Compare(b.at) })
	var working int
	var used, each time.Duration // by the process, and by a step that had been at work all along
	for _, e := range edges {
		now := UsedBy(samples, e.at)
		if working > 0 {
			each += (now - used) / time.Duration(working)
		}
		e.step.CPU -= time.Duration(e.change) * each
		used, working = now, working+e.change
	}
}

// UsedBy returns the CPU time that had been used by a moment between samples.
func UsedBy(samples []gotest.Sample, at time.Time) time.Duration {
	i, _ := slices.BinarySearchFunc(samples, at, func(s gotest.Sample, at time.Time) int { return s.Time.Compare(at) })
	if i == 0 {
		return 0
	} else if i == len(samples) {
		return samples[i-1].CPU
	}
	a, b := samples[i-1], samples[i]
	return a.CPU + time.Duration(float64(b.CPU-a.CPU)*float64(at.Sub(a.Time))/float64(b.Time.Sub(a.Time)))
}

// Smooth returns samples in which the process never uses more than its cores.
// The CPU time of a child process is counted all at once, when that has ended,
// so the excess belongs to the samples before.
func Smooth(samples []gotest.Sample, cores int) []gotest.Sample {
	samples = slices.Clone(samples)
	for i := len(samples) - 2; i > 0; i-- {
		next := samples[i+1]
		samples[i].CPU = max(samples[i].CPU, next.CPU-time.Duration(cores)*next.Time.Sub(samples[i].Time))
	}
	return samples
}
