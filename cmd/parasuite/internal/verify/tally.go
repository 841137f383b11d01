package verify

import (
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// A tally has a score for each test, by name.
type tally map[string]score

// A score says how often a test has run, and how often it has failed for a reason of
// its own: not for a race, and not with one of its subtests.
type score struct{ runs, failures int }

func tallyOf(runs ...*gotest.Run) tally {
	scores := tally{}
	for _, run := range runs {
		scores.add(run.Tests)
	}
	return scores
}

func (scores tally) add(tests []*gotest.Test) {
	for _, t := range tests {
		s := scores[t.Name]
		if s.runs++; failsItself(t) {
			s.failures++
		}
		scores[t.Name] = s
	}
}

func failsItself(t *gotest.Test) bool {
	return resultOf(t) == gotest.Fail && !slices.ContainsFunc(t.Children, func(child *gotest.Test) bool { return child.Result == gotest.Fail })
}

// leastChance is the chance below which failures are not put down to bad luck.
const leastChance = 0.001

// isWorseThan reports whether s has too many failures for a test that fails at the rate of before.
func (s score) isWorseThan(before score) bool {
	rate := float64(before.failures) / float64(max(before.runs, 1))
	chance := 1.0 // an upper bound: the ways to choose the failing runs, times the chance of each
	for i := range s.failures {
		chance *= rate * float64(s.runs-i) / float64(i+1)
	}
	return chance < leastChance
}
