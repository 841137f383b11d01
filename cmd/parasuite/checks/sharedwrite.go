package checks

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var sharedWrite = packageAnalyzer("sharedwrite", `report writes to what parallel tests share

They share G, package variables, the fields of their parent and, with
Options.Inherit, the maps and pointers that they inherit. A lock does not help
where a test swaps a variable that others read, or programs a mock that others call.`, checkSharedWrite)

func checkSharedWrite(p *pass) {
	for _, r := range p.runs {
		set := setFields(r)
		p.checkRaces(r, set)
		p.checkMocks(r, set)
	}
	p.checkSwaps()
}

func (p *pass) checkRaces(r *model.Run, set fieldSet) {
	for _, e := range p.unguarded[r] {
		if !facts.Assigns(e) || isSelective(e) {
			continue
		}
		if t := e.ParallelBelow(ownerOf(r, e, set)); t != nil {
			if place := p.writtenPlace(e); place != nil && !p.isRebound(place) {
				p.reportRace(r, e, t, place)
			}
		}
	}
}

// reportRace reports that e writes to place, and that t makes it parallel.
func (p *pass) reportRace(r *model.Run, e *model.Event, t *model.T, place ast.Expr) {
	if _, isElement := place.(*ast.IndexExpr); !isElement && p.replacesValue(e) {
		p.blame(e, place, nil, "%s belongs to the whole process, so other parallel tests see this value, even under a lock: %s",
			types.ExprString(place), p.howToRunAlone(r, e))
	} else {
		p.blame(e, place, nil, "%s is shared, so this write races with other parallel tests: hold a lock, or %s",
			types.ExprString(place), howToSerialize(t, e))
	}
}

// ownerOf returns the test whose descendants share what e writes, or calls a method of.
func ownerOf(r *model.Run, e *model.Event, set fieldSet) *model.T {
	if e.On != model.OnField {
		return r.Tests[0]
	}
	if e.Op != model.Write && e.Op != model.Update && r.Options.Known && r.Options.Inherit {
		if t := e.Target.Nearest(func(t *model.T) bool { return set.has(t, e.Var) }); t != nil {
			return t
		}
	}
	return e.Target
}

// writtenPlace returns the expression that e assigns to, or the map that it
// deletes from. It is nil if each test may have a place of its own there.
func (p *pass) writtenPlace(e *model.Event) ast.Expr {
	c := p.cursor(e.Node)
	for isOperand(c) {
		c = c.Parent()
	}
	place, _ := c.Node().(ast.Expr)
	if index, ok := place.(*ast.IndexExpr); ok && isMap(p.TypesInfo.TypeOf(index.X)) {
		place = index.X
	}
	if !p.leadsTo(place, e.Var) || !isTarget(c) && !isEmptied(c) {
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

func isTarget(name inspector.Cursor) bool {
	switch name.ParentEdgeKind() {
	case edge.SelectorExpr_Sel, edge.ParenExpr_X:
		return isTarget(name.Parent())
	case edge.AssignStmt_Lhs, edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value:
		return true
	case edge.UnaryExpr_X:
		return name.Parent().Node().(*ast.UnaryExpr).Op == token.AND
	}
	return false
}
