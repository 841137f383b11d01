package lifecycle

import (
	"strings"
	"sync"

	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/report"
)

// withheld has the failures so far. Go prints those only when
// the entry function ends, so a test that hangs would lose them.
type withheld struct {
	mu       sync.Mutex
	tests    []string            // those with something to print, in order
	messages map[string][]string // what is yet to print, for each test that has failed
	listed   map[string]bool     // the test is in tests
}

var held withheld

// add records that a test has failed, with any number of messages.
func (w *withheld) add(test string, messages ...string) {
	if flags.Verbose() {
		messages = nil // Go has printed them
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.messages == nil {
		w.messages, w.listed = map[string][]string{}, map[string]bool{}
	}
	earlier, known := w.messages[test]
	w.messages[test] = append(earlier, messages...)
	if !w.listed[test] && (!known || len(messages) > 0) {
		w.tests, w.listed[test] = append(w.tests, test), true
	}
}

// print prints what it has not printed before.
func (w *withheld) print() {
	w.mu.Lock()
	defer w.mu.Unlock()
	var b strings.Builder
	for _, test := range w.tests {
		b.WriteString("\n" + test + " has failed")
		for _, message := range w.messages[test] {
			b.WriteString(report.Indent("\n" + report.Indent(strings.TrimSuffix(message, "\n"))))
		}
		w.messages[test], w.listed[test] = nil, false
	}
	if w.tests = nil; b.Len() > 0 {
		report.Now("go test is still holding back these failures:%s", &b)
	}
}

// printHeldFailures prints the failures so far, including those of open tests that
// have not passed through the library.
func printHeldFailures() {
	for _, s := range dog.Subjects() {
		l := (*Level)(s.(*watched))
		l.whileOpen(l.noteFailure)
	}
	held.print()
}
