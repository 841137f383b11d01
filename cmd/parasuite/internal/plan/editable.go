package plan

import (
	"go/ast"
	"go/token"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
)

// checkAllEditable requires all the code of s to be in files that may be rewritten.
func (p declarations) checkAllEditable(s *Suite) *Reason {
	if s.Spec == nil {
		embedder := s.family.Suites[len(s.family.Suites)-1]
		return because(embedder.Obj.Pos(), "its base %s is in another module; migrate that module together with this one, in a go.work", s.Obj.Type())
	}
	if file := p.ws.File(s.Spec.Pos()); !file.Matched {
		return because(s.Spec.Pos(), "%s is outside the packages being rewritten; add %s to them", s.Name(), s.Obj.Pkg().Path())
	}
	if pos := p.unloaded[s.Obj.Pos()]; pos.IsValid() {
		return p.leftOut(pos, s.Name())
	}
	return p.checkEditable(s.Spec.Pos())
}

func (p *codebase) checkEditable(pos token.Pos) *Reason { return WhyNotEditable(p.ws, pos) }

// WhyNotEditable returns why the file that holds pos must not be rewritten, or nil.
func WhyNotEditable(ws *load.Workspace, pos token.Pos) *Reason {
	switch file := ws.File(pos); {
	case !file.Matched:
		return because(pos, "this file is outside the packages being rewritten; add %s to them", file.Pkg.Types.Path())
	case file.Cgo:
		return because(pos, `this file imports "C", and such a file cannot be rewritten; move this declaration to a file that does not`)
	case ast.IsGenerated(file.Syntax):
		return because(pos, "this file is generated; change its generator")
	}
	return nil
}
