package profile

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/replay"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/timeline"
)

const (
	maxFindings = 5
	// A gain is worth a finding if it is both minGain, and minShare of the package's time.
	minGain  = 100 * time.Millisecond
	minShare = 0.05
	// usable is the share of the cores that counts as all of them: a busy process
	// never quite gets the rest.
	usable = 0.9
	// enough is the share of the greatest gain for which a smaller remedy is preferred.
	enough = 0.95
	// unlimited is more slots, or units of a limit, than any run has tests.
	unlimited = math.MaxInt32
)

// A finding is a cause of lost time, and its remedy.
type finding struct {
	Cause, Remedy string
	Saves         time.Duration
	AtMost        bool // the remedy makes tests quicker by an unknown amount, so Saves is the most that could be had
}

// An advisor finds out what would shorten one run.
type advisor struct {
	*pkg
	measured replay.Rules
	baseline time.Duration // of the replay under those
	worth    time.Duration
	slotGain time.Duration // from more slots alone
	library  bool          // the package runs a suite of the library
}

// advise returns the findings on p, the largest gain first.
func advise(p *pkg) []finding {
	a := &advisor{pkg: p, measured: replay.Rules{Slots: p.Slots, Cores: usable * p.freeCores()}}
	a.worth = max(minGain, scale(p.Duration(), minShare))
	a.baseline, _ = replay.Duration(p.root, a.measured)
	_, a.slotGain = a.moreSlots(a.measured)
	a.library = slices.ContainsFunc(a.all(), func(t *timeline.Test) bool { return len(t.Suites) > 0 })
	hooks := a.hooks()
	findings := slices.Concat(a.entries(), a.suites(), a.testifySuites(), a.subtests(), a.slots(), a.limits(), hooks)
	slices.SortStableFunc(findings, func(x, y finding) int { return cmp.Compare(y.Saves, x.Saves) })
	findings = slices.Concat(findings, a.fakeTime(), a.floor(len(hooks) > 0))
	return findings[:min(len(findings), maxFindings)]
}

// all returns the root and every test.
func (a *advisor) all() []*timeline.Test { return slices.Collect(a.root.All()) }

// gain returns what rules would save. Where the cores were busy a replay is
// slower than the run was, and the gain is scaled down to match.
func (a *advisor) gain(rules replay.Rules) time.Duration {
	d, ok := replay.Duration(a.root, rules)
	if !ok || d >= a.baseline {
		return 0
	}
	return scale(a.baseline-d, min(1, float64(a.Duration())/float64(a.baseline)))
}

// with returns the measured rules, but for the steps of some tests.
func (a *advisor) with(steps map[*timeline.Test][]timeline.Step) replay.Rules {
	rules := a.measured
	rules.Steps = steps
	return rules
}

func (a *advisor) moreSlots(rules replay.Rules) (int, time.Duration) {
	return grow(rules.Slots, func(n int) time.Duration {
		rules.Slots = n
		return a.gain(rules)
	})
}

// grow returns the least power of two above from that gains enough, and its gain.
func grow(from int, gain func(int) time.Duration) (int, time.Duration) {
	goal := scale(gain(unlimited), enough)
	for n := 1 << bits.Len(uint(from)); ; n *= 2 {
		if g := gain(n); g >= goal {
			return n, g
		}
	}
}

// A remedy is an edit that lets more tests overlap, and when that is safe.
type remedy struct{ edit, caveat string }

// ifApart is the caveat of most remedies.
const ifApart = "safe only if these tests share nothing"

// overlap returns a finding for rules that let more tests overlap, if it is worth
// one. It tells where more slots would add to the gain, or there is none without them.
func (a *advisor) overlap(cause string, r remedy, rules replay.Rules) []finding {
	saves := a.gain(rules)
	slots, both := a.moreSlots(rules)
	switch needsSlots := both-max(saves, a.slotGain) >= a.worth; {
	case saves >= a.worth && needsSlots:
		r.edit += fmt.Sprintf(" (with -parallel %d too, %s)", slots, seconds(both))
	case needsSlots:
		r.edit, saves = r.edit+fmt.Sprintf(", and use -parallel %d", slots), both-a.slotGain
	case saves < a.worth:
		return nil
	}
	return []finding{{Cause: cause, Remedy: r.edit + "; " + r.caveat, Saves: saves}}
}

func scale(d time.Duration, by float64) time.Duration { return time.Duration(float64(d) * by) }

func filter[E any](list []E, keep func(E) bool) []E {
	return slices.DeleteFunc(slices.Clone(list), func(e E) bool { return !keep(e) })
}

// longestFirst sorts list by a duration of each element. It asks for each only
// once, since adding up the steps of a test takes time in proportion to its subtests.
func longestFirst[E any](list []E, length func(E) time.Duration) {
	type measured struct {
		element E
		length  time.Duration
	}
	sorted := make([]measured, len(list))
	for i, e := range list {
		sorted[i] = measured{e, length(e)}
	}
	slices.SortStableFunc(sorted, func(a, b measured) int { return cmp.Compare(b.length, a.length) })
	for i, m := range sorted {
		list[i] = m.element
	}
}
