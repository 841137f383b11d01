package rewrite

import (
	"fmt"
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

func optionList(s *plan.Suite) (list []string) {
	if s.Parallel {
		list = append(list, "Parallel: true")
	}
	if s.Ordered {
		list = append(list, ordered)
	}
	if s.TearDownFirst {
		list = append(list, "TearDownFirst: true")
	}
	if s.Inherit {
		list = append(list, "Inherit: true")
	}
	if len(s.Serial) > 0 {
		list = append(list, "Serial: "+stringsLiteral(s.Serial))
	}
	return list
}

func stringsLiteral(list []string) string {
	quoted := make([]string, len(list))
	for i, s := range list {
		quoted[i] = strconv.Quote(s)
	}
	return "[]string" + braced(quoted)
}

// braced joins the elements of a literal, on one line if they are short. An
// Ordered gets a line of its own, for the comment that marks it.
func braced(elements []string) string {
	const width = 72
	if line := strings.Join(elements, ", "); len(line) <= width && !slices.Contains(elements, ordered) {
		return "{" + line + "}"
	}
	lines := strings.Join(elements, ",\n") + ",\n"
	return "{\n" + strings.Replace(lines, ordered+",", ordered+", "+plan.OrderMark, 1) + "}"
}

func (r *rewriter) declareOptions(s *plan.Suite, list []string) {
	file := r.at(s.Spec)
	end := file.declOf(s.Spec.Pos()).End()
	file.insert(file.lineEnd(end), fmt.Sprintf("\n\nfunc (*%s) SuiteOptions() %s {\nreturn %[2]s%s\n}\n",
		file.suiteType(s), file.qualifier(end)+"Options", braced(list)))
}

// amendOptions makes a suite's own options parallel, if they are to be.
func (r *rewriter) amendOptions(s *plan.Suite, have model.Options) {
	if !s.Parallel || have.Parallel {
		return
	}
	file, lit := r.at(have.Literal), have.Literal
	added := []string{"Parallel: true"}
	if serial := have.Element("Serial"); serial != nil {
		file.replace(serial.Value.Pos(), serial.Value.End(), stringsLiteral(s.Serial))
	} else if len(s.Serial) > 0 {
		added = append(added, "Serial: "+stringsLiteral(s.Serial))
	}
	switch {
	case have.Ordered:
		old := have.Element("Ordered")
		file.replace(old.Pos(), old.End(), strings.Join(added, ",\n"))
		file.replace(s.OrderMark.Pos(), s.OrderMark.End(), "")
	case strings.Contains(file.text(lit), "\n") && len(lit.Elts) > 0:
		file.insert(file.lineEnd(lit.Lbrace+1), "\n"+strings.Join(added, ",\n")+",")
	default:
		file.insert(lit.Lbrace+1, strings.Join(added, ", ")+comma(lit.Elts))
	}
}
