// Package progress shows what long work is doing.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
)

// A Line is a status line that is rewritten in place.
type Line struct {
	out     io.Writer // the terminal
	log     io.Writer // what stands in for a terminal
	columns int       // of the terminal, or 0 if it does not say
	width   int       // of the text
}

// New returns a line on f. Unless f is a terminal, only [Line.Step] shows there.
func New(f *os.File) *Line {
	if !term.IsTerminal(int(f.Fd())) {
		return &Line{out: io.Discard, log: f}
	}
	columns, _, _ := term.GetSize(int(f.Fd()))
	return &Line{out: f, log: io.Discard, columns: columns}
}

// Printf replaces the text of the line, and cuts it short of wrapping.
func (l *Line) Printf(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if l.columns > 1 {
		text = fmt.Sprintf("%.*s", l.columns-1, text)
	}
	width := utf8.RuneCountInString(text)
	_, _ = fmt.Fprintf(l.out, "%s%s\r", text, strings.Repeat(" ", max(0, l.width-width)))
	l.width = width
}

// Step announces a long part of the work. Where there is no terminal, the text
// gets a line of its own.
func (l *Line) Step(text string) {
	l.Printf("%s", text)
	_, _ = fmt.Fprintln(l.log, text)
}

// Clear erases the line, so that other output can follow.
func (l *Line) Clear() { l.Printf("") }
