package main

import (
	"bytes"
	"flag"
	"fmt"
	"iter"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit/random"
)

var (
	suites    = flag.Int("suites", 48, "how many random cases to migrate")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random case; the next has the next number")
	shrink    = flag.Int("shrink", 1, "how many of the random cases that differ to shrink and show")
)

// TestRandomSuites holds migrate to its promise: a suite that moves sees the same
// values as before, and its tests have the same results.
func TestRandomSuites(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	moved, shown, left := 0, 0, map[string][]uint64{}
	for seed, trial := range b.trySeeds(*firstSeed, *suites) {
		if trial.left == "" {
			moved++
		} else {
			left[trial.left] = append(left[trial.left], seed)
		}
		if trial.diff != "" {
			t.Errorf("-suites=1 -seed=%d behaves differently after migrate", seed)
			if shown++; shown <= *shrink {
				t.Log(b.shrink(random.New(seed)))
			}
		}
	}
	t.Logf("%d of %d cases moved, from seed %d; the others were left:\n%s", moved, *suites, *firstSeed, tally(left))
	if least := leastToMove(*suites); moved < least {
		t.Errorf("at least %d should have moved", least)
	}
}

// trySeeds yields the trials of n seeds, in batches that each cost one run of
// the command and two of the compiler.
func (b *bench) trySeeds(first uint64, n int) iter.Seq2[uint64, trial] {
	const batchSize = 200
	return func(yield func(uint64, trial) bool) {
		for ; n > 0; first, n = first+batchSize, n-batchSize {
			var cases []random.Case
			for i := range min(n, batchSize) {
				cases = append(cases, random.New(first+uint64(i)))
			}
			for i, trial := range b.tryInAnyOrder(cases) {
				if !yield(first+uint64(i), trial) {
					return
				}
			}
		}
	}
}

// tryInAnyOrder is try, but also requires that the cases which moved do the same
// under -shuffle. Where no subtest pauses, they must do it in testify's order too.
func (b *bench) tryInAnyOrder(cases []random.Case) []trial {
	trials := b.try(cases)
	for id, t := range trials {
		if t.diff != "" || bytes.Equal(t.before, t.after) {
			continue
		}
		before := b.sightings("before.exe", id, "off")
		if !bytes.Contains(t.before, []byte("t.Parallel()")) {
			trials[id].diff = udiff.Unified("testify", "in order", strings.Join(before, ""), strings.Join(b.sightings("after.exe", id, "off"), ""))
		}
		sorted := func(lines []string) string { return strings.Join(slices.Sorted(slices.Values(lines)), "") }
		for _, seed := range []string{"1", "2"} {
			trials[id].diff += udiff.Unified("testify", "-shuffle="+seed, sorted(before), sorted(b.sightings("after.exe", id, seed)))
		}
	}
	return trials
}

var sighting = regexp.MustCompile(`(?m)(^saw .*|--- (PASS|FAIL|SKIP): \S+ )`)

// sightings returns what a case sees and the results of its tests, in the order of its output.
func (b *bench) sightings(binary string, id int, shuffle string) []string {
	out, _ := b.run(filepath.Join(b.dir, binary), "-test.v", "-test.timeout=1m", "-test.shuffle="+shuffle, fmt.Sprintf("-test.run=^TestCase%d$", id))
	lines := sighting.FindAllString(out, -1)
	for i := range lines {
		lines[i] += "\n"
	}
	return lines
}

// leastToMove keeps migrate from passing by leaving everything. In a small
// sample, chance alone could bring the share below four fifths.
func leastToMove(cases int) int {
	switch {
	case cases >= 1000:
		return (4*cases + 4) / 5
	case cases >= 40:
		return 2 * cases / 3
	}
	return 0
}

// shrink makes cuts in c for as long as it still differs.
func (b *bench) shrink(c random.Case) trial {
	methods, _ := c.Cuts()
	c = b.cut(c, methods)
	methods, statements := c.Cuts()
	return b.tryInAnyOrder([]random.Case{b.cut(c, append(methods, statements...))})[0]
}

// cut makes those of cuts after which c still differs. Each round costs a run of
// the compiler, so it tries all the cuts apart, and then the good ones together.
func (b *bench) cut(c random.Case, cuts []random.Cut) random.Case {
	var apart, together []random.Case
	for _, cut := range cuts {
		apart = append(apart, c.With(cut))
	}
	var good []random.Cut
	for i, trial := range b.tryInAnyOrder(apart) {
		if trial.diff != "" {
			good = append(good, cuts[i])
			together = append(together, c.With(good...))
		}
	}
	for i, trial := range slices.Backward(b.tryInAnyOrder(together)) {
		if trial.diff != "" {
			return b.cut(together[i], good[min(i+2, len(good)):])
		}
	}
	return c
}

// tally lists the reasons, the commonest first, each with the seed of an example.
func tally(seeds map[string][]uint64) string {
	var b strings.Builder
	for _, reason := range slices.SortedFunc(maps.Keys(seeds), func(a, b string) int { return len(seeds[b]) - len(seeds[a]) }) {
		fmt.Fprintf(&b, "%5d %s (seed %d)\n", len(seeds[reason]), reason, seeds[reason][0])
	}
	return b.String()
}
