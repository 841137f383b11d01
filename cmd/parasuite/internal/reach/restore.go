package reach

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// restoredPlaces spells the places to which the function gives back a saved value
// when it ends. That is "v = old" after "old := v", or "x.SetV(old)" after
// "old := x.V()" or "old := x.GetV()".
func (s *scanner) restoredPlaces() (places []string) {
	ast.PreorderStack(s.fn.node, nil, func(node ast.Node, stack []ast.Node) bool {
		if place, value := writeOf(node); place != nil && s.runsLast(append(stack, node)) && reads(s.savedFrom(value), place, node) {
			places = append(places, types.ExprString(place))
		}
		return true
	})
	return places
}

// writeOf returns the two sides of an assignment, or the function and the
// argument of a call that may be a setter's. For other nodes it returns nil.
func writeOf(node ast.Node) (place, value ast.Expr) {
	if stmt, ok := node.(*ast.AssignStmt); ok && stmt.Tok == token.ASSIGN && len(stmt.Lhs) == 1 {
		return stmt.Lhs[0], stmt.Rhs[0]
	} else if call, ok := node.(*ast.CallExpr); ok && len(call.Args) == 1 {
		return call.Fun, call.Args[0]
	}
	return nil, nil
}

// reads reports whether the expression that is spelled text reads what write gives to place.
func reads(text string, place ast.Expr, write ast.Node) bool {
	written := types.ExprString(place)
	if _, isCall := write.(*ast.CallExpr); !isCall {
		return text == written
	}
	owner := written[:strings.LastIndexByte(written, '.')+1]
	name, isSetter := strings.CutPrefix(written, owner+"Set")
	return isSetter && (text == owner+name+"()" || text == owner+"Get"+name+"()")
}

// runsLast reports whether the last node of path is deferred, is in a cleanup, or
// is the function's last statement.
func (s *scanner) runsLast(path []ast.Node) bool {
	body, ok := s.fn.node.(*ast.BlockStmt)
	if ok && len(path) > 1 && path[1] == body.List[len(body.List)-1] && path[1].Pos() == path[len(path)-1].Pos() {
		return true
	}
	return slices.ContainsFunc(path, func(node ast.Node) bool {
		_, isDeferred := node.(*ast.DeferStmt)
		return isDeferred || s.isCleanup(node)
	})
}

// savedFrom spells the value of e, if e is the only use of a local variable.
// Otherwise it returns "".
func (s *scanner) savedFrom(e ast.Expr) string {
	v := facts.Variable(s.info, e)
	if v == nil || v.Kind() != types.LocalVar {
		return ""
	}
	usedElsewhere := model.Has(s.fn.node, func(id *ast.Ident) bool { return s.info.Uses[id] == v && id != e })
	if value := (outliner{s.facts, s.fn}).onlyValue(v); value != nil && !usedElsewhere {
		return types.ExprString(value)
	}
	return ""
}
