package verify

import (
	"regexp"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// A sighting is a fault as the report tells it, for one suite.
type sighting struct {
	fault
	round *round
	suite *subject // nil if it is told for the package
}

func (s sighting) inParallel() *plan.Reason {
	text := "in parallel, " + s.String() + "; find what it shares with other tests, and give each its own"
	if s.round.flags.Has("shuffle") && !s.isAccident() {
		text = "in parallel or shuffled, " + s.String() + "; find what it shares with other tests, or needs from an earlier one"
	}
	return s.reason(text, s.test()+" "+string(s.kind)+" in parallel")
}

func (s sighting) onceMigrated() *plan.Reason {
	return s.reason("once migrated, "+s.String()+"; see what the move changes with -diff and without -verify, and make it by hand", "")
}

func (s sighting) reason(text, seen string) *plan.Reason {
	_, method := s.suite.methodIn(s.test())
	return s.suite.reason(method, text, seen)
}

// String names the test, and says what was seen.
func (s sighting) String() string {
	text := s.test() + " " + string(s.kind) + s.quote()
	if s.round.flags.Has("shuffle") && s.kind != raced {
		text += " under " + s.round.describe()
	}
	if s.was == varies {
		text += ", more often than before"
	} else if len(s.tests) > 0 && !s.isAccident() {
		text += ", though it " + string(kindOf(s.was)) + " before"
	}
	return text
}

// test picks the test to name, from those that may have a part in the fault.
func (s sighting) test() string {
	tests := s.tests
	if s.suite != nil {
		tests = narrow(tests, func(test string) bool { return slices.Contains(s.suite.roots, gotest.Root(test)) })
		tests = narrow(tests, func(test string) bool { _, method := s.suite.methodIn(test); return method != "" && s.mentions(method) })
	}
	if len(tests) == 0 {
		return "the package"
	}
	return gotest.Printable(tests[0])
}

// objectsToParallel reports whether package testing has refused something for a parallel ancestor.
func (f fault) objectsToParallel() bool { return strings.Contains(f.output, "t.Parallel") }

// describe returns the flags that set r apart.
func (r *round) describe() string {
	if r.flags.Has("race") {
		return "-race -shuffle=on"
	}
	return "-shuffle=on"
}

var (
	assertion = regexp.MustCompile(`(?s)\tError: +\t(.*?)\n\s*\t(Diff|Test|Messages):`)
	// The lines that a place names are the overlay's, and may never be on disk.
	message = regexp.MustCompile(`(?m)^[ \t]*(?:\S+\.go:[\d:]+ )?([^#\s].*)`)
)

// maxDetail is the most runes of a test's own words that a line of the report quotes.
const maxDetail = 100

// comment words f for the source. It quotes no line of a log, which would mean little there.
func (f fault) comment() string {
	if f.kind == raced || assertion.MatchString(f.output) {
		return string(f.kind) + " in parallel" + f.quote()
	}
	return string(f.kind) + " in parallel"
}

// quote returns the detail in brackets, if there is any.
func (f fault) quote() string {
	if detail := f.detail(); detail != "" {
		return " (" + detail + ")"
	}
	return ""
}

// detail returns the function that raced, or the gist of the output.
func (f fault) detail() string {
	if racers := f.racers(); f.kind == raced && len(racers) > 0 {
		return "in " + racers[0]
	}
	for _, pattern := range []*regexp.Regexp{assertion, message} {
		if m := pattern.FindStringSubmatch(f.output); m != nil {
			gist, _, _ := strings.Cut(strings.Join(strings.Fields(m[1]), " "), " Diff:")
			if runes := []rune(gist); len(runes) > maxDetail {
				gist = string(runes[:maxDetail]) + "…"
			}
			return gotest.Printable(gist)
		}
	}
	return ""
}
