package checks

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var sharedWrite = suiteAnalyzer("sharedwrite", `report unlocked writes to what parallel tests share

They share G, package variables, the fields of their parent and, with
Options.Inherit, the maps and pointers that they inherit.`, checkSharedWrite)

func checkSharedWrite(p *pass, r *run) {
	set := setFields(r)
	for _, s := range unguarded(r) {
		if s.Op != model.Write && s.Op != model.Update && s.Op != model.Mutate || r.isSelective(s) {
			continue
		}
		if t := s.parallelBelow(ownerOf(r, s, set)); t != nil {
			if place := p.writtenPlace(s); place != nil && !p.isRebound(place) {
				p.blame(s, place, nil, "%s is shared, so this write races with other parallel tests: hold a lock, or %s",
					types.ExprString(place), t.howToSerialize(s))
			}
		}
	}
}

// ownerOf returns the test whose descendants share what s writes.
func ownerOf(r *run, s *step, set fieldSet) *test {
	if s.On != model.OnField {
		return r.tests[0]
	}
	if s.Op == model.Mutate && r.options.Known && r.options.Inherit {
		if t := s.target.nearest(func(t *test) bool { return set.has(t, s.Var) }); t != nil {
			return t
		}
	}
	return s.target
}

// writtenPlace returns the expression that s assigns to, or the map that it
// deletes from. It is nil if each test may have a place of its own there.
func (p *pass) writtenPlace(s *step) ast.Expr {
	c := p.cursor(s.Node)
	for isOperand(c) {
		c = c.Parent()
	}
	place, _ := c.Node().(ast.Expr)
	if index, ok := place.(*ast.IndexExpr); ok && isMap(p.TypesInfo.TypeOf(index.X)) {
		place = index.X
	}
	if !p.leadsTo(place, s.Var) || !isTarget(c) && !isEmptied(c) {
		return nil
	}
	return c.Node().(ast.Expr)
}

func isOperand(c inspector.Cursor) bool {
	kind := c.ParentEdgeKind()
	return kind == edge.SelectorExpr_X || kind == edge.IndexExpr_X || kind == edge.StarExpr_X || kind == edge.ParenExpr_X
}

func isMap(t types.Type) bool {
	_, ok := t.Underlying().(*types.Map)
	return ok
}

// isEmptied reports whether c is the operand of delete or clear.
func isEmptied(c inspector.Cursor) bool {
	call, ok := c.Parent().Node().(*ast.CallExpr)
	return ok && (calleeText(call) == "delete" || calleeText(call) == "clear")
}

// leadsTo reports whether e is v, or a part of it that no index selects. A nil
// v is all of G.
func (p *pass) leadsTo(e ast.Expr, v *types.Var) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.StarExpr:
		return v == nil || p.leadsTo(e.X, v)
	case *ast.SelectorExpr:
		return p.leadsTo(e.Sel, v) || p.leadsTo(e.X, v)
	case *ast.Ident:
		return v != nil && p.TypesInfo.ObjectOf(e).Pos() == v.Pos()
	}
	return false
}
