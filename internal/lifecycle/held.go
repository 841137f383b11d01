package lifecycle

import (
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/parasuite/parasuite/internal/isolate"
	"github.com/parasuite/parasuite/internal/report"
	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// Without -v, go test prints nothing of a test until its entry function ends. So a
// test that hangs, or a process that exits, would lose every failure before it.
var held = struct {
	sync.Mutex
	printed map[unofficial.Test]int // for each failed test, how much of its output
	stopped []*testing.T            // of the suites that have ended after a signal
}{printed: map[unofficial.Test]int{}}

// printHeldFailures prints what go test is holding back for the open levels and the
// tests above them, except what it has printed before.
func printHeldFailures() {
	if isolate.Child != nil {
		return // it holds nothing back, and the first process has it all
	}
	held.Lock()
	defer held.Unlock()
	var text strings.Builder
	for _, t := range held.stopped {
		describeFailures(&text, unofficial.TestOf(t))
	}
	for _, s := range dog.Subjects() {
		describeFailures(&text, unofficial.TestOf(s.(*watched).node.T))
	}
	if text.Len() > 0 {
		report.Now("go test is still holding back these failures:%s", &text)
	}
}

// describeFailures writes the news of test, after that of the tests above it.
func describeFailures(text *strings.Builder, test unofficial.Test) {
	parent, ok := test.Parent()
	if !ok {
		return
	}
	describeFailures(text, parent)
	if test.Done() || !test.Failed() {
		return
	}
	printed, known := held.printed[test]
	output := test.Output(printed)
	held.printed[test] = printed + len(output)
	if news := failuresIn(output); news != "" || !known {
		text.WriteString("\n" + test.Name() + " has failed" + news)
	}
}

// passed matches the verdicts that are held back under -v, and are no failures.
var passed = regexp.MustCompile(`(?m)^ +--- (PASS|SKIP): .*\n`)

// failuresIn returns the lines of a test's output, each after a newline.
func failuresIn(output string) string {
	return strings.TrimSuffix("\n"+passed.ReplaceAllString(output, ""), "\n")
}

// printDroppedReport prints the report of t if package testing is about to drop it.
// That happens when a plain cleanup calls FailNow after parallel subtests: it ends the
// function that would have gone on to report the test (golang/go#76447).
func printDroppedReport(t *testing.T) {
	if calls := stack.Current().From(unofficial.Goexit); calls.Has(unofficial.Reporter) {
		report.Now("go test drops the report of a test whose T().Cleanup ends it after parallel subtests: use the suite's Cleanup\n%s has failed%s",
			t.Name(), failuresIn(unofficial.TestOf(t).Output(0)))
	}
}
