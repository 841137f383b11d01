// Package report writes the library's own messages to a test, under a line of
// the user's code.
package report

import (
	"flag"
	"fmt"
	"io"
	"path"
	"strings"
	"testing"

	"github.com/parasuite/parasuite/internal/stack"
)

// Log logs message as if t.Log had been called at the given line. Before Go
// 1.25, which has no T.Output, package testing puts a line of ours before it.
func Log(t testing.TB, at stack.Line, message string) {
	text := fmt.Sprintf("%s:%d: %s", fileName(at.File), at.Number, message)
	out, ok := t.(interface{ Output() io.Writer })
	if !ok {
		t.Log(text)
		return
	}
	_, _ = io.WriteString(out.Output(), strings.ReplaceAll(text, "\n", "\n    ")+"\n") // it cannot fail
}

// Error is Log followed by t.Fail.
func Error(t testing.TB, at stack.Line, message string) {
	Log(t, at, message)
	t.Fail()
}

func fileName(file string) string {
	if f := flag.Lookup("test.fullpath"); f != nil && f.Value.String() == "true" {
		return file
	}
	return path.Base(file)
}
