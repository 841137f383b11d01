package timeline

import (
	"slices"
	"time"
)

// Slots returns the value of -parallel in the tests' process, which may have
// changed it. The library reports it. A run without a suite shows it if tests had
// to wait for a slot. Otherwise it is what was expected, or as many as were in use.
func Slots(root *Test, expected int) int {
	reported, concurrent := 0, false
	for t := range root.All() {
		for _, s := range t.Suites {
			if s.Process == "" {
				reported = max(reported, s.Slots)
			}
		}
		concurrent = concurrent || t.Concurrent
	}
	switch {
	case reported > 0:
		return reported
	case concurrent: // Subtests that goroutines start take no slots.
		return expected
	}
	use := slotUse(root)
	if full := longest(use.whileWaiting); full > 0 && use.whileWaiting[full] >= steady {
		return full
	}
	for n, d := range use.always {
		if d >= steady {
			expected = max(expected, n)
		}
	}
	return expected
}

// steady is how long a number of tests must have run at once to count. Go frees
// a slot a moment before it reports the test, and fills it a moment later.
const steady = 50 * time.Millisecond

// longest returns the index of the longest duration.
func longest(list []time.Duration) int { return slices.Index(list, slices.Max(list)) }

// A usage says for how long each number of slots was in use.
type usage struct {
	always       []time.Duration
	whileWaiting []time.Duration // while a test waited for one
}

// A change is a moment at which a test takes or frees a slot, or starts or stops waiting for one.
type change struct {
	at               time.Time
	running, waiting int
}

func slotUse(root *Test) usage {
	var changes []change
	for t := range root.All() {
		changes = appendChanges(changes, t)
	}
	slices.SortFunc(changes, func(a, b change) int { return a.at.Compare(b.at) })
	use, now := usage{[]time.Duration{0}, []time.Duration{0}}, change{}
	for _, c := range changes {
		if d := c.at.Sub(now.at); d > 0 && now.running > 0 {
			for len(use.always) <= now.running {
				use.always, use.whileWaiting = append(use.always, 0), append(use.whileWaiting, 0)
			}
			if use.always[now.running] += d; now.waiting > 0 {
				use.whileWaiting[now.running] += d
			}
		}
		now = change{c.at, now.running + c.running, now.waiting + c.waiting}
	}
	return use
}

// appendChanges adds those of t's own work, and of its children's waits. A test
// gives up its slot when its parallel children resume, and cleans up without one.
func appendChanges(changes []change, t *Test) []change {
	first, _, joins := t.parallelChildren()
	for _, s := range t.Steps {
		if s.Op == Join && joins {
			break
		}
		if s.Op == Work || s.Op == Queue {
			changes = append(changes, change{at: s.Start, running: 1}, change{at: s.End, running: -1})
		}
	}
	for _, c := range t.Children {
		if !c.Resume.IsZero() {
			changes = append(changes, change{at: first, waiting: 1}, change{at: c.Resume, waiting: -1})
		}
	}
	return changes
}
