package plan

import (
	"go/ast"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/edit"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A directive on a suite's type records what -verify has seen and reading cannot,
// so that a later run of -parallel does not undo a step back.
const (
	directiveTool  = "parasuite"
	keepAlone      = "alone"      // its entry functions are not made parallel
	keepSequential = "sequential" // nor are its tests
)

// checkDirectives requires the type of s to have none of the named directives.
func (p *codebase) checkDirectives(s *model.Suite, names ...string) *Reason {
	doc := p.docOf(s)
	if doc == nil {
		return nil
	}
	return firstReason(doc.List, func(c *ast.Comment) *Reason {
		if d, ok := ast.ParseDirective(c.Slash, c.Text); ok && d.Tool == directiveTool && slices.Contains(names, d.Name) {
			return because(c.Slash, "%s has the directive //%s:%s; cure what it says, and remove it", s.Name(), d.Tool, d.Name)
		}
		return nil
	})
}

func (p *codebase) docOf(s *model.Suite) *ast.CommentGroup {
	if s.Spec == nil {
		return nil
	}
	if decl, ok := edit.DeclOf(p.ws.File(s.Spec.Pos()).Syntax, s.Spec.Pos()).(*ast.GenDecl); ok && !decl.Lparen.IsValid() {
		return decl.Doc
	}
	return s.Spec.Doc
}

// Directive returns a comment for the type of s that records a step back, or "".
func (s *Suite) Directive() string {
	switch {
	case !s.takesDirective:
	case s.Mode == AsIs && s.Why != nil && s.Why.Seen != "":
		return "//" + directiveTool + ":" + keepSequential + " " + s.Why.Seen
	case s.Alone != nil && s.Alone.Seen != "":
		return "//" + directiveTool + ":" + keepAlone + " " + s.Alone.Seen
	}
	return ""
}
