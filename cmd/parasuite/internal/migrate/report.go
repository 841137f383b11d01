package migrate

import (
	"cmp"
	"fmt"
	"go/token"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// A report says what became of each suite.
type report struct {
	cmd *command
	migration
	lines []line

	migrated, already, left, parallel int
}

// A line is about one suite.
type line struct {
	at    token.Position
	text  string
	notes []*plan.Reason // printed below it
}

func newReport(cmd *command, m migration) *report {
	r, ws := &report{cmd: cmd, migration: m}, m.ws
	for _, f := range m.families {
		for _, s := range f.Suites {
			if file := ws.File(s.Obj.Pos()); file != nil && file.Matched {
				r.count(f, s)
				pos, text := outcome(f, s)
				r.lines = append(r.lines, line{ws.Position(pos), s.Name() + ": " + text + r.unchecked(f, s), notes(f, s)})
			}
		}
	}
	slices.SortStableFunc(r.lines, func(a, b line) int {
		return cmp.Or(cmp.Compare(a.at.Filename, b.at.Filename), cmp.Compare(a.at.Offset, b.at.Offset))
	})
	return r
}

// count adds s to the totals.
func (r *report) count(f *plan.Family, s *plan.Suite) {
	switch {
	case f.Left != nil:
		r.left++
	case f.Moves():
		r.migrated++
	default:
		r.already++
	}
	if f.Left == nil && s.Parallel && len(s.Entries) > 0 {
		r.parallel++
	}
}

// outcome says what became of s, and where to look.
func outcome(f *plan.Family, s *plan.Suite) (token.Pos, string) {
	state := "already migrated"
	if f.Moves() {
		state = "migrated"
	} else if s.CanStepBack() {
		state += ", now changed"
	}
	if len(s.EntryFuncs()) > 0 {
		state += ", beside other suites"
	}
	switch left := f.Left; {
	case left != nil && left.Suite != nil && left.Suite != s && left.Suite.Spec != nil:
		return left.Pos, fmt.Sprintf("left with %s: %s", left.Suite.Name(), left.Text)
	case left != nil:
		return left.Pos, "left: " + left.Text
	case s.Sequential != nil:
		return s.Sequential.Pos, state + ", sequential: " + s.Sequential.Text
	}
	return s.Obj.Pos(), state + detail(s)
}

func detail(s *plan.Suite) string {
	switch {
	case len(s.Entries) == 0 && s.IsBase:
		return ", as a base"
	case len(s.Entries) == 0:
		return ", but nothing runs it"
	case s.Parallel && len(s.Serial) > 0:
		return ", parallel except for " + strings.Join(s.Serial, ", ")
	case s.Parallel:
		return ", parallel"
	}
	return ""
}

// notes says what keeps s from being more parallel still.
func notes(f *plan.Family, s *plan.Suite) (list []*plan.Reason) {
	if f.Left != nil {
		return nil
	}
	for _, e := range s.Exceptions {
		list = append(list, e.Reason)
	}
	if why := s.Alone; why != nil && (s.Sequential == nil || why.Text != s.Sequential.Text) {
		list = append(list, &plan.Reason{Pos: why.Pos, Text: "not beside other suites: " + why.Text})
	}
	return list
}

func (r *report) print(w io.Writer) error {
	var b strings.Builder
	for _, l := range r.lines {
		fmt.Fprintf(&b, "%s: %s\n", place(l.at), l.text)
		for _, note := range l.notes {
			fmt.Fprintf(&b, "\t%s: %s\n", place(r.ws.Position(note.Pos)), note.Text)
		}
	}
	fmt.Fprintln(&b, r.total())
	if r.migrated > 0 {
		r.printChores(&b)
	}
	if r.verified != nil {
		r.printTimes(&b)
	} else if r.cmd.parallel && r.parallel > 0 {
		fmt.Fprintf(&b, "Sharing through a database, a file or a server cannot be seen from here. Check with:\n\t%s\n",
			r.cmd.testCommand("-race", "-shuffle=on", "-count=3"))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// printChores says what the modules need, now that they import the library.
func (r *report) printChores(w io.Writer) {
	for _, m := range r.ws.OldModules(slices.Collect(maps.Keys(r.changes))) {
		fmt.Fprintf(w, "The migrated code needs a Go 1.24 toolchain, but %s says go %s, which CI may install. Run, in its directory:\n\tgo get go@1.24.0\n",
			shorten(m.GoMod), m.GoVersion)
	}
	if command := r.ws.VendorCommand(); command != "" {
		fmt.Fprintf(w, "The library is imported now, so update the vendor directory:\n\t%s\n", command)
	}
}

func (r *report) total() string {
	text := fmt.Sprintf("%s: %d migrated", plural(len(r.lines), "suite"), r.migrated)
	if r.already > 0 {
		text += fmt.Sprintf(", %d already migrated", r.already)
	}
	if r.cmd.parallel {
		text += fmt.Sprintf(", %d parallel", r.parallel)
	}
	return text + fmt.Sprintf(", %d left", r.left)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// testCommand returns the call of go test on the user's packages, with flags.
func (c *command) testCommand(flags ...string) string {
	words := append([]string{"go", "test"}, flags...)
	if c.tags != "" {
		words = append(words, shellQuote("-tags="+c.tags))
	}
	for _, word := range slices.Concat(c.patterns, c.testFlags) {
		words = append(words, shellQuote(word))
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./,=:@+-]+$`)

// shellQuote makes s one word of a POSIX shell.
func shellQuote(s string) string {
	if plainWord.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

func place(at token.Position) string {
	return fmt.Sprintf("%s:%d:%d", shorten(at.Filename), at.Line, at.Column)
}

// shorten makes a file name relative, if it is below the working directory.
func shorten(name string) string {
	dir, _ := os.Getwd() // Without it, Rel fails too.
	if rel, err := filepath.Rel(dir, name); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return name
}
