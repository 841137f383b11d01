package lifecycle

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/runner"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/stop"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// latestSuite has the *testing.T on which a suite was last opened.
var latestSuite atomic.Value

// failLate gives a failure of l, which has ended, to whatever is still open and
// nearest to it: a level above it, a plain test, the current round of -count, or the
// next suite to end.
func failLate(l *Level, at stack.Line, message string) {
	t := l.node.T
	if isZero(t) {
		panic("suite: an assertion has failed on a value that is bound to new(testing.T), which cannot report it:\n" + report.Place(at, message))
	}
	when := "it had ended: make it wait for whatever asserts on its behalf"
	if runner.IsAbandoned() {
		when = "it was abandoned:"
	}
	message = fmt.Sprintf("%s failed after %s\n%s", t.Name(), when, strings.TrimPrefix(message, "\n"))
	for up := l.up; up != nil; up = up.up {
		if up.useT(func(t *testing.T) { report.Error(t, at, message) }) {
			return
		}
	}
	report.Now("%s", report.Place(at, message))
	if unofficial.TestOf(t).Failed() || failAbove(t) || stop.Stray(t.Name()) {
		return
	}
	if latest, ok := latestSuite.Load().(*testing.T); ok && failAbove(latest) {
		return
	}
	if !stack.AnyHas(unofficial.Tests) {
		os.Exit(1) // the tests have ended, and nothing is left that could fail
	}
	report.Now("the next suite will fail for that; if none follows, the run fails by way of an error about -test.bench")
	unofficial.FailAfterTests()
}

// failAbove fails the nearest test above t that is still running, which may be the
// round of -count as a whole. It reports false if there is none.
func failAbove(t *testing.T) bool {
	for test, ok := unofficial.TestOf(t).Parent(); ok; test, ok = test.Parent() {
		if !test.Done() && test.Fail() {
			return true
		}
	}
	return false
}

// isZero reports whether t is new(testing.T), which belongs to no run.
func isZero(t *testing.T) bool { return t.Name() == "" }
