package plan

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// OrderMark is the comment after an Ordered that migrate has set as a
// precaution. A later -parallel may replace that one, but never the user's.
const OrderMark = "// as in testify; migrate -parallel may lift this"

// planOrder keeps testify's order of tests, unless they plainly share nothing. Even
// tests that call Parallel start in order, and may make that call only sometimes.
// It follows planFields, for all the suites of the family.
func (p fields) planOrder(s *Suite) *Reason {
	events := p.events(s)
	if len(p.Tests(s.Suite)) > 1 {
		s.Ordered = p.facts.Reaches(s.Obj, facts.LastingState) || slices.ContainsFunc(flows(events), func(f *flow) bool {
			return s.family.shares(f.field) || f.refersToOlder()
		})
	}
	return nil
}

// refersToOlder reports whether a test may reach, through the field, memory that
// it has not made itself.
func (f *flow) refersToOlder() bool {
	for read, writes := range f.reads {
		n := len(writes)
		own := n > 0 && settles(writes[n-1], read) && writes[n-1].Scope.Instance.Level >= model.TestLevel
		if read.Scope.Instance.Level >= model.TestLevel && !own {
			return model.IsReference(f.field.Type()) || facts.MayHoldPointer(f.field.Type())
		}
	}
	return false
}

// orderMark returns the [OrderMark] on the line where options set Ordered, or nil.
func (p *codebase) orderMark(options model.Options) *ast.Comment {
	ordered := options.Element("Ordered")
	if ordered == nil {
		return nil
	}
	for _, group := range p.ws.File(ordered.Pos()).Syntax.Comments {
		for _, c := range group.List {
			if strings.TrimSpace(c.Text) == OrderMark && p.ws.Position(c.Pos()).Line == p.ws.Position(ordered.End()).Line {
				return c
			}
		}
	}
	return nil
}
