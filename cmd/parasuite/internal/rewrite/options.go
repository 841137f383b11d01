package rewrite

import (
	"fmt"
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/plan"
)

// options gives a SuiteOptions method to each suite that does not come by the
// right one through a base.
func (r *rewriter) options(f *plan.Family) {
	// The elements of each SuiteOptions that a suite has or is promoted.
	offered := map[*model.Suite][][]string{}
	for _, s := range f.Suites {
		for _, base := range s.Bases {
			offered[s.Suite] = append(offered[s.Suite], offered[base]...)
		}
		want, have := optionList(s), r.Options(s.Suite)
		switch {
		case have.Method != nil && r.SuiteOf(have.Method.Obj.Signature().Recv().Type()) == s.Suite:
			r.amendOptions(s, have)
		case len(s.Entries) == 0 || !have.Known || suffices(offered[s.Suite], want):
			continue
		default:
			r.declareOptions(s, want)
		}
		offered[s.Suite] = [][]string{want}
	}
}

func suffices(promoted [][]string, want []string) bool {
	return len(promoted) == 0 && len(want) == 0 || len(promoted) == 1 && slices.Equal(promoted[0], want)
}

const ordered = "Ordered: true"

func optionList(s *plan.Suite) []string {
	list := switchedOn(s.IsParallel(), s.IsIsolated(), s.IsOrdered())
	if s.TearDownFirst {
		list = append(list, "TearDownFirst: true")
	}
	if s.Inherit {
		list = append(list, "Inherit: true")
	}
	if serial := serialLiteral(s); serial != "" {
		list = append(list, "Serial: "+serial)
	}
	return list
}

func switchedOn(parallel, isolate, isOrdered bool) (list []string) {
	if parallel {
		list = append(list, "Parallel: true")
	}
	if isolate {
		list = append(list, "Isolate: true")
	}
	if isOrdered {
		list = append(list, ordered)
	}
	return list
}

// serialLiteral returns the value for Serial, or "" if no test is serial.
func serialLiteral(s *plan.Suite) string {
	lines := newlySerial(s)
	for _, test := range s.Serial {
		lines += "\n" + strconv.Quote(test) + ","
	}
	if lines == "" {
		return ""
	}
	return "[]string{" + lines + "\n}"
}

// newlySerial returns a line for each test that the plan makes serial. Each begins with a line break.
func newlySerial(s *plan.Suite) (lines string) {
	for _, e := range s.NewlySerial() {
		lines += fmt.Sprintf("\n%q, // %s", e.Test, strings.Join(strings.Fields(e.Comment), " "))
	}
	return lines
}

// braced joins the elements of a literal, on one line if they are short. An
// Ordered gets a line of its own, for the comment that marks it.
func braced(elements []string) string {
	if fitsOneLine(elements) {
		return "{" + strings.Join(elements, ", ") + "}"
	}
	return "{" + lines(elements) + "\n}"
}

func fitsOneLine(elements []string) bool {
	const width = 72
	line := strings.Join(elements, ", ")
	return len(line) <= width && !slices.Contains(elements, ordered) && !strings.Contains(line, "\n")
}

// lines begins a new line for each element.
func lines(elements []string) (text string) {
	for _, element := range elements {
		if text += "\n" + element + ","; element == ordered {
			text += " " + plan.OrderMark
		}
	}
	return text
}

func (r *rewriter) declareOptions(s *plan.Suite, list []string) {
	file := r.at(s.Spec)
	end := file.declOf(s.Spec.Pos()).End()
	file.insert(file.lineEnd(end), fmt.Sprintf("\n\nfunc (*%s) SuiteOptions() %s {\nreturn %[2]s%s\n}\n",
		file.suiteType(s), file.qualifier(end)+"Options", braced(list)))
}

// amendOptions adds to a suite's own options what -parallel has chosen.
func (r *rewriter) amendOptions(s *plan.Suite, have model.Options) {
	added := switchedOn(s.Mode != plan.AsIs, s.Mode == plan.Isolated, s.IsOrdered() && !have.Ordered)
	if len(added) == 0 {
		return
	}
	file, lit := r.at(have.Literal), have.Literal
	if serial := have.Element("Serial"); serial != nil {
		file.amendSerial(s, serial.Value)
	} else if value := serialLiteral(s); value != "" {
		added = append(added, "Serial: "+value)
	}
	switch {
	case have.Ordered:
		old := have.Element("Ordered")
		file.replace(old.Pos(), old.End(), strings.Join(added, ",\n"))
		file.replace(s.OrderMark.Pos(), s.OrderMark.End(), "")
	case fitsOneLine(added) && !strings.Contains(file.text(lit), "\n"):
		file.insert(lit.Lbrace+1, strings.Join(added, ", ")+comma(lit.Elts))
	default:
		file.prependLines(lit, lines(added))
	}
}

func (f *File) amendSerial(s *plan.Suite, value ast.Expr) {
	if lines := newlySerial(s); lines == "" {
		return
	} else if lit, ok := value.(*ast.CompositeLit); ok {
		f.prependLines(lit, lines)
	} else {
		f.replace(value.Pos(), value.End(), serialLiteral(s))
	}
}

// prependLines puts lines before the elements of lit, and sees to it that those
// and the closing brace begin lines of their own.
func (f *File) prependLines(lit *ast.CompositeLit, lines string) {
	start, first, last := f.lineEnd(lit.Lbrace+1), lit.Rbrace, lit.Lbrace
	if n := len(lit.Elts); n > 0 {
		first, last = lit.Elts[0].Pos(), lit.Elts[n-1].End()
	}
	if start <= first && strings.Contains(f.between(start, first), "\n") {
		f.insert(start, lines)
	} else {
		f.insert(lit.Lbrace+1, lines+"\n")
	}
	if last == lit.Rbrace {
		f.insert(lit.Rbrace, ",\n")
	}
}
