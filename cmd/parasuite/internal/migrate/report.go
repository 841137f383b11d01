package migrate

import (
	"cmp"
	"fmt"
	"go/token"
	"io"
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

	migrated, already, left int // these add up
	parallel, sequential    int // of those that are not left, and that something runs
	isolated                int // by this change
}

// A line is about one suite.
type line struct {
	suite  *plan.Suite
	family *plan.Family
	at     token.Position
	text   string
}

func newReport(cmd *command, m migration) *report {
	r, ws := &report{cmd: cmd, migration: m}, m.ws
	for _, f := range m.families {
		for _, s := range f.Suites {
			if file := ws.File(s.Obj.Pos()); file != nil && file.Matched {
				r.count(f, s)
				pos, text := r.outcome(f, s)
				r.lines = append(r.lines, line{s, f, ws.Position(pos), s.Name() + ": " + text + r.unchecked(f, s)})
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
	switch {
	case f.Left != nil || len(s.Entries) == 0:
	case s.IsParallel():
		r.parallel++
	default:
		r.sequential++
	}
	if f.Left == nil && s.Mode == plan.Isolated {
		r.isolated++
	}
}

// outcome says what became of s, and where to look.
func (r *report) outcome(f *plan.Family, s *plan.Suite) (token.Pos, string) {
	switch left := f.Left; {
	case left != nil && left.Suite != nil && left.Suite != s && left.Suite.Spec != nil:
		return left.Pos, fmt.Sprintf("left with %s: %s", left.Suite.Name(), left.Text)
	case left != nil:
		return left.Pos, "left: " + left.Text
	}
	text := state(f, s)
	switch {
	case len(s.Entries) == 0 && s.IsBase:
		text += ", as a base"
	case len(s.Entries) == 0:
		text += ", but nothing runs it"
	case s.IsParallel():
		return parallelOutcome(s, text)
	case s.HasOrder:
		return s.Why.Pos, text + ", ordered: " + s.Why.Text
	case s.Why != nil:
		return s.Why.Pos, text + ", sequential: " + s.Why.Text + r.untried(s)
	}
	return s.Obj.Pos(), text
}

func state(f *plan.Family, s *plan.Suite) string {
	text, beside := "already migrated", len(s.EntryFuncs()) > 0
	if f.Moves() {
		text = "migrated"
	} else if beside || s.Mode != plan.AsIs {
		text += ", now changed"
	}
	if beside {
		text += ", beside other suites"
	}
	return text
}

// parallelOutcome gives the one reason that matters most. Those for serial tests are in the source.
func parallelOutcome(s *plan.Suite, text string) (token.Pos, string) {
	if text += ", parallel"; s.IsIsolated() {
		text += " and isolated"
	}
	serial := slices.Clone(s.Serial)
	for _, e := range s.NewlySerial() {
		serial = append(serial, e.Test)
	}
	if len(serial) > 0 {
		text += " except for " + someOf(serial)
	}
	if s.Mode == plan.Isolated {
		return s.Why.Pos, text + ": " + s.Why.Cause()
	} else if why := s.WhyAlone(); why != nil {
		return why.Pos, text + ", but not beside other suites: " + why.Text
	}
	return s.Obj.Pos(), text
}

// someOf lists the first few of names.
func someOf(names []string) string {
	const few = 3
	if slices.Sort(names); len(names) > few+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
	}
	return strings.Join(names, ", ")
}

// untried says what -verify would try for a sequential suite.
func (r *report) untried(s *plan.Suite) string {
	switch {
	case r.cmd.verify || s.Untried == plan.AsIs:
		return ""
	case s.Untried == plan.Isolated:
		return " (-verify would try a process for each test)"
	}
	return " (-verify would try the other tests in parallel)"
}

func (r *report) print(w io.Writer) error {
	var b strings.Builder
	if r.verified != nil {
		r.printTimes(&b)
		r.printProspects(&b)
	}
	for _, l := range r.lines {
		fmt.Fprintf(&b, "%s: %s\n", place(l.at), l.text)
	}
	if r.verified != nil {
		r.printNotes(&b)
	}
	fmt.Fprintln(&b, r.total())
	if command := r.ws.VendorCommand(); command != "" && r.migrated > 0 {
		fmt.Fprintf(&b, "The library is imported now, so update the vendor directory:\n\t%s\n", command)
	}
	if r.isolated > 0 {
		fmt.Fprintln(&b, "Isolated suites need a toolchain of Go 1.25 or later, in CI too.")
	}
	if r.verified == nil && r.cmd.parallel && r.parallel > 0 {
		fmt.Fprintf(&b, "Sharing through a database, a file or a server cannot be seen from here. Check with:\n\t%s\n",
			r.cmd.testCommand("-race", "-shuffle=on", "-count=3"))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// total puts each suite in one group.
func (r *report) total() string {
	text := plural(len(r.lines), "suite") + ": "
	if r.cmd.parallel {
		text += fmt.Sprintf("%d parallel, %d sequential", r.parallel, r.sequential)
		if idle := len(r.lines) - r.parallel - r.sequential - r.left; idle > 0 {
			text += fmt.Sprintf(", %d not run directly", idle)
		}
	} else if text += fmt.Sprintf("%d migrated", r.migrated); r.already > 0 {
		text += fmt.Sprintf(", %d already migrated", r.already)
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
	for _, word := range c.patterns {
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
