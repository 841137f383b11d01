package verify

import (
	"cmp"
	"maps"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

func (c *check) summary(s *subject) Suite {
	doubts, checked := c.doubts(s)
	return Suite{Tests: len(doubts) + checked, Unchecked: len(doubts), InTurn: s.inTurn()}
}

// doubts says why each unchecked test of s is so, and counts the others. A test
// with subtests counts only by them, unless it alone is in doubt.
func (c *check) doubts(s *subject) (doubts []string, checked int) {
	ran, inDoubt := map[string]bool{}, map[*gotest.Test]bool{}
	for _, t := range slices.Backward(c.baseline.Tests) {
		_, method := s.methodIn(t.Name)
		if method == "" || !slices.Contains(s.roots, gotest.Root(t.Name)) {
			continue
		}
		ran[method] = true
		switch doubt := c.doubt(t.Name); {
		case doubt != "" && !inDoubt[t]:
			doubts, inDoubt[t] = append(doubts, doubt), true
		case len(t.Children) == 0:
			checked++
		}
		inDoubt[t.Parent] = inDoubt[t.Parent] || inDoubt[t]
	}
	slices.Reverse(doubts)
	for _, method := range s.methods {
		if !ran[method] {
			doubts = append(doubts, c.whyNotRun(s, method))
		}
	}
	return doubts, checked
}

// doubt says why a run of the plan proves nothing about a test, or returns "".
func (c *check) doubt(test string) string {
	if doubt := c.plain.doubt(test); doubt != "" {
		return doubt + " before the change"
	}
	if doubt := c.stress.doubt(test); doubt != "" {
		return doubt + " before the change, under " + c.stress.describe()
	}
	return ""
}

// whyNotRun looks for the cause in the top-level tests of s.
func (c *check) whyNotRun(s *subject, method string) (doubt string) {
	for _, root := range s.roots {
		if c.plain.exclusion(root+"/"+method) != "" {
			return c.doubt(root + "/" + method)
		}
		doubt = cmp.Or(doubt, c.doubt(root))
	}
	return cmp.Or(doubt, method+" did not run before the change")
}

// gaps says what the baselines kept from being checked, apart from suites.
func (c *check) gaps() (notes []string) {
	if run := c.baseline; len(run.Tests) == 0 && !run.Passed {
		notes = append(notes, "the tests did not start before the change"+fault{output: run.Output + run.Crash}.quote())
	}
	excluded := maps.Clone(c.stress.excluded)
	maps.Copy(excluded, c.plain.excluded)
	for _, root := range slices.Sorted(maps.Keys(excluded)) {
		if len(owners(c.suites, root)) == 0 {
			notes = append(notes, c.doubt(root)+", so no suite was checked beside it")
		}
	}
	return notes
}
