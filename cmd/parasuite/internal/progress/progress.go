// Package progress shows what long work is doing, on a terminal only.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
)

// A Line is a status line that is rewritten in place. Its text should be short
// enough not to wrap.
type Line struct {
	out   io.Writer
	width int
}

// New returns a line on f, which stays silent unless f is a terminal.
func New(f *os.File) *Line {
	if !term.IsTerminal(int(f.Fd())) {
		return &Line{out: io.Discard}
	}
	return &Line{out: f}
}

// Printf replaces the text of the line.
func (l *Line) Printf(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	width := utf8.RuneCountInString(text)
	_, _ = fmt.Fprintf(l.out, "%s%s\r", text, strings.Repeat(" ", max(0, l.width-width)))
	l.width = width
}

// Clear erases the line, so that other output can follow.
func (l *Line) Clear() { l.Printf("") }
