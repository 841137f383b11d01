package verify

import (
	"regexp"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
)

func uncheckedReason(doubt string) reason {
	return reason{text: func(level) string {
		return "no test could be checked, as " + doubt + "; run -verify where its tests pass"
	}}
}

func (st step) reason() reason {
	return reason{st.explain, st.test() + " " + string(st.fault.kind) + " in parallel"}
}

// explain names the test and what was seen.
func (st step) explain(from level) string {
	switch {
	case from == moved:
		return "once migrated, " + st.seen() + "; see what the move changes with -diff and without -verify, and make it by hand"
	case st.round.flags.Has("shuffle") && !st.fault.isAccident():
		return "in parallel or shuffled, " + st.seen() + "; -shuffle now reorders methods, so find what it shares with other tests or needs from an earlier one"
	}
	return "in parallel, " + st.seen() + "; find what it shares with other tests, and give each its own"
}

func dismissal(st step) string {
	return st.seen() + "; no suite was found to cause that, so it is not checked"
}

func (st step) seen() string {
	f := st.fault
	text := st.test() + " " + string(f.kind) + f.quote()
	if st.round.flags.Has("shuffle") && f.kind != raced {
		text += " under " + st.round.describe()
	}
	if len(f.tests) > 0 && !f.isAccident() {
		text += ", though it " + string(kindOf(f.was)) + " before"
	}
	return text
}

// test picks the test to name, from those that may have a part in the fault.
func (st step) test() string {
	f, s := st.fault, st.suite
	tests := narrow(f.tests, func(test string) bool { return slices.Contains(s.roots, gotest.Root(test)) })
	tests = narrow(tests, func(test string) bool { return s.method(test) != "" && f.mentions(s.method(test)) })
	if len(tests) == 0 {
		return "the package"
	}
	return tests[0]
}

// describe returns the flags that set r apart.
func (r *round) describe() string {
	count, _ := r.flags.Lookup("count")
	text := "-shuffle=on -count=" + count
	if r.flags.Has("race") {
		text = "-race " + text
	}
	return text
}

var (
	racingFunc = regexp.MustCompile(`(?m)^  (?:\S*/)?(\S+)\(\)$`)
	assertion  = regexp.MustCompile(`(?s)\tError: +\t(.*?)\n\s*\t(Diff|Test|Messages):`)
	// The lines that a place names are the overlay's, and may never be on disk.
	message = regexp.MustCompile(`(?m)^[ \t]*(?:\S+\.go:[\d:]+ )?([^#\s].*)`)
)

// maxDetail is the most runes of a test's own words that a line of the report quotes.
const maxDetail = 100

// quote returns the detail in brackets, if there is any.
func (f fault) quote() string {
	if detail := f.detail(); detail != "" {
		return " (" + detail + ")"
	}
	return ""
}

// detail returns the function that raced, or the gist of the output.
func (f fault) detail() string {
	if f.kind == raced {
		for _, m := range racingFunc.FindAllStringSubmatch(f.output, -1) {
			if !strings.HasPrefix(m[1], "runtime.") {
				return "in " + m[1]
			}
		}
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
