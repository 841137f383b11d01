package verify

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

// maxPattern is the length of the longest pattern that goes on a command line.
// Windows allows 32,767 characters for the whole of one.
const maxPattern = 16_000

// A selection is the tests that a run is to have.
type selection struct {
	all      *gotest.Run // a run that had all tests; it may be nil if wanted is
	wanted   []string    // with their subtests; nil for all
	excluded []string    // even if they are wanted
}

// apply adds the selection to the user's own -run and -skip. To leave out
// unwanted tests only saves time, so they stay in if no pattern is short enough.
func (s selection) apply(flags gotest.Flags) gotest.Flags {
	skip := pattern(slices.Concat(s.excluded, s.unwanted()))
	if len(skip) > maxPattern {
		skip = pattern(s.excluded)
		if run := pattern(s.wanted); len(run) <= maxPattern && !flags.Has("run") {
			flags = flags.With("run", run)
		}
	}
	if theirs, _ := flags.Lookup("skip"); skip != "" {
		return flags.With("skip", strings.TrimSuffix(skip+"|"+theirs, "|"))
	}
	return flags
}

// unwanted returns the outermost tests that neither are nor hold a wanted one.
func (s selection) unwanted() (names []string) {
	if s.wanted == nil {
		return nil
	}
	wanted, above := map[string]bool{}, map[string]bool{}
	for _, name := range s.wanted {
		wanted[name] = true
		for _, prefix := range prefixes(name)[1:] {
			above[prefix] = true
		}
	}
	for _, t := range s.all.Tests {
		if !wanted[t.Name] && !above[t.Name] && (t.Parent == nil || above[t.Parent.Name] && !wanted[t.Parent.Name]) {
			names = append(names, t.Name)
		}
	}
	return names
}

// pattern returns a pattern for -run or -skip that matches exactly the named tests.
func pattern(names []string) string {
	siblings := map[string][]string{} // by the pattern for their parent
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		parts, parent := strings.Split(regexp.QuoteMeta(name), "/"), ""
		for _, part := range parts[:len(parts)-1] {
			parent += "^" + part + "$/"
		}
		siblings[parent] = append(siblings[parent], parts[len(parts)-1])
	}
	var alternatives []string
	// Go takes the first alternative that matches in part, so a parent's must come first.
	for _, parent := range slices.Sorted(maps.Keys(siblings)) {
		alternatives = append(alternatives, parent+"^("+strings.Join(siblings[parent], "|")+")$")
	}
	return strings.Join(alternatives, "|")
}
