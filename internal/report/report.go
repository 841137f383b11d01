// Package report writes the library's own messages: to a test, under a line of
// the user's code, or to standard error.
package report

import (
	"fmt"
	"io"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/stack"
)

// Log logs message as if t.Log had been called at the given line. Before Go
// 1.25, which has no T.Output, package testing puts a line of ours before it.
func Log(t testing.TB, at stack.Line, message string) {
	out, ok := t.(interface{ Output() io.Writer })
	if !ok {
		t.Log(Place(at, message))
		return
	}
	_, _ = io.WriteString(out.Output(), Indent(Place(at, message))+"\n") // it cannot fail
}

// Error is t.Fail followed by Log. If t has ended, it panics with nothing logged.
func Error(t testing.TB, at stack.Line, message string) {
	t.Fail()
	if MarksErrors && flags.JSON() {
		// Only t.Error marks its output, and it begins with a line of ours. The
		// user's must begin one too, for editors to link to it.
		headline, _, _ := strings.Cut(message, "\n")
		t.Error(headline + "\n" + Indent(Place(at, message)))
		return
	}
	Log(t, at, message)
}

// Place puts a line's file and number before message, as package testing does.
func Place(at stack.Line, message string) string {
	if at.File == "" {
		return message
	}
	if flags.Value("test.fullpath") != "true" {
		at.File = path.Base(at.File)
	}
	return fmt.Sprintf("%s:%d: %s", at.File, at.Number, message)
}

// Indent indents each line of text but the first.
func Indent(text string) string { return strings.ReplaceAll(text, "\n", "\n    ") }

// stderr is the process's own, even while a test has replaced os.Stderr.
var stderr = os.Stderr

// Now writes to standard error what cannot wait for a test's report.
func Now(format string, args ...any) {
	fmt.Fprintf(stderr, "parasuite: %s\n", Indent(fmt.Sprintf(format, args...)))
}
