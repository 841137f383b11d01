package gotest

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/progress"
)

// Show says on status that a build has begun, and returns a [Command.Progress]
// that counts the tests there.
func Show(status *progress.Line, label string) func(Event) {
	status.Printf("%s: building", label)
	started := 0
	return func(e Event) {
		if e.Action == "run" {
			started++
			status.Printf("%s: test %d, %s", label, started, Printable(Root(e.Test)))
		}
	}
}

// Printable escapes what a terminal would obey, but for tabs and line ends.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
