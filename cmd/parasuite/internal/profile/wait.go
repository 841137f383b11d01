package profile

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/timeline"
)

// This file has the findings on tests that wait their turn.

func (a *advisor) slots() []finding {
	slots, saves := a.moreSlots(a.measured)
	if saves < a.worth {
		return nil
	}
	var longest waiter
	for parent := range a.root.All() {
		// Until its parent's body is over, a test is not waiting for a slot.
		join := slices.IndexFunc(parent.Steps, func(s timeline.Step) bool { return s.Op == timeline.Join })
		for _, t := range filter(parent.Children, (*timeline.Test).Parallel) {
			longest.note(t, t.Resume.Sub(parent.Steps[join].Start))
		}
	}
	edit := fmt.Sprintf("use go test -parallel %d", slots)
	if a.library {
		edit += fmt.Sprintf(", or call suite.DefaultParallel(%d) in an init function and pass no flag", slots)
	}
	return []finding{{
		Cause:  fmt.Sprintf("tests wait for a slot, of which there are %d, while the cores are idle%s", a.Slots, longest),
		Remedy: edit + "; " + ifApart,
		Saves:  saves,
	}}
}

func (a *advisor) limits() (findings []finding) {
	sizes, longest := map[string]int{}, map[string]waiter{}
	for t := range a.root.All() {
		for _, s := range t.Steps {
			if w := longest[s.Name]; s.Op == timeline.Queue {
				w.note(t, s.Duration())
				longest[s.Name] = w
			} else if s.Op == timeline.Acquire {
				sizes[s.Name] = s.Size
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		if longest[name].test == nil {
			continue
		}
		cause := fmt.Sprintf("tests wait for the limit %q, of size %d%s", name, sizes[name], longest[name])
		findings = append(findings, a.largerLimit(cause, name, sizes[name])...)
	}
	return findings
}

func (a *advisor) largerLimit(cause, name string, size int) []finding {
	rules := a.measured
	rules.Slots = unlimited
	size, _ = grow(size, func(n int) time.Duration {
		rules.Limits = map[string]int{name: n}
		return a.gain(rules)
	})
	rules.Slots = a.Slots
	return a.overlap(cause, remedy{fmt.Sprintf("raise %q to %d", name, size), ifApart}, rules)
}

// A waiter is the test that has waited longest.
type waiter struct {
	test *timeline.Test
	time time.Duration
}

func (w *waiter) note(t *timeline.Test, d time.Duration) {
	if d > w.time {
		*w = waiter{t, d}
	}
}

func (w waiter) String() string {
	if w.test == nil {
		return ""
	}
	return fmt.Sprintf(": %s for %s", w.test.Name, seconds(w.time))
}
