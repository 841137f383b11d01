package scenario

import (
	"path"
	"regexp"
	"strings"

	"github.com/stretchr/testify/require"
)

// CheckInterrupted runs a batch whose scenarios have all their hooks, and presses
// Ctrl-C once they have come to rest in their Await and Stuck steps. What has begun by
// then depends on timing, so there is no oracle. But whatever has begun must be torn
// down once and in order, and every failure must be printed.
func CheckInterrupted(t require.TestingT, b Batch) {
	result, record := b.play(t, "CTRL_C=1")
	require.Equal(t, "exit status 1", result.Status, result.Output)
	require.Contains(t, result.Output, "the run was interrupted")
	require.NotContains(t, "\n"+result.Output, "\npanic: ")

	count, tornDown := map[[2]string]int{}, map[string]bool{}
	for _, e := range record.Journal {
		place := results.ReplaceAllString(e.Place, "")
		count[[2]string{e.Test, place}]++
		for above := path.Dir(e.Test); above != "."; above = path.Dir(above) {
			require.False(t, tornDown[above], "%s has %s after the teardown of %s, in %s", e.Test, e.Place, above, b.describe(e.Test))
		}
		tornDown[e.Test] = tornDown[e.Test] || place == "HandleStats" && !b.scenarioOf(e.Test).TearDownFirst
	}
	for _, e := range record.Journal {
		for _, owed := range e.owes() {
			if n := count[[2]string{e.Test, owed}]; n != 0 || count[[2]string{e.Test, Skips}] == 0 || e.Place == Registers+owed {
				require.Equal(t, 1, n, "the runs of %s in %s, in %s", owed, e.Test, b.describe(e.Test))
			}
		}
		if message := strings.TrimPrefix(e.Place, Says); message != e.Place {
			require.True(t, strings.Contains(result.Output, message), "%q was not printed, in %s", message, b.describe(e.Test))
		}
	}
}

// results matches what HandleStats adds to its place.
var results = regexp.MustCompile(`\[.*\]$`)

// Under CheckInterrupted the journal has these entries too.
const (
	Registers = "registers " // and the place of a cleanup
	Says      = "says "      // and the message of a failure
	Skips     = "skips"
)

// owes returns the places that must run because e has happened.
func (e Entry) owes() []string {
	if place := strings.TrimPrefix(e.Place, Registers); place != e.Place {
		return []string{place}
	}
	return map[string][]string{
		"SetupSuite": {"TearDownSuite", "HandleStats"}, "SetupTest": {"TearDownTest"},
		"BeforeTest": {"AfterTest"}, "SetupSubTest": {"TearDownSubTest"},
	}[e.Place]
}
