package plan

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/cfg"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// joinBranches looks for a function that assigns the field on each of its paths,
// as both arms of an if may. No one of those writes is sure to happen, so after the
// last the flow gets another that is.
func (f *flow) joinBranches() {
	writes := map[*model.Scope][]*model.Event{}
	for _, e := range f.accesses {
		if e.Op == model.Write && !e.Repeated && e.Scope.Func != nil {
			writes[e.Scope] = append(writes[e.Scope], e)
		}
	}
	var joined []*model.Event
	for _, e := range f.accesses {
		joined = append(joined, e)
		if own := writes[e.Scope]; len(own) > 1 && e == own[len(own)-1] && !e.Scope.MaySkip() && !isInLoop(e) && alwaysAssigns(e.Scope.Func, own) {
			sure := *e
			sure.Block, sure.Value = e.Scope.Entered.Block, nil
			joined = append(joined, &sure)
		}
	}
	f.accesses = joined
}

// isInLoop reports whether e may be repeated within one call of its function.
func isInLoop(e *model.Event) bool {
	for b := e.Block; b != e.Scope.Entered.Block; b = b.Parent {
		if b.Loop {
			return true
		}
	}
	return false
}

// alwaysAssigns reports whether every path through fn has one of writes.
func alwaysAssigns(fn ast.Node, writes []*model.Event) bool {
	if model.First[*ast.SelectStmt](fn) != nil {
		return false // Package cfg lists the assignments of all its cases before it.
	}
	if model.First[*ast.DeferStmt](fn) != nil {
		return false // It may recover from a panic on the way to a write.
	}
	assigns := func(node ast.Node) bool {
		_, ok := node.(*ast.AssignStmt)
		return ok && slices.ContainsFunc(writes, func(e *model.Event) bool { return model.Contains(node, e.Node) })
	}
	seen := map[*cfg.Block]bool{}
	var avoids func(*cfg.Block) bool
	avoids = func(b *cfg.Block) bool {
		if seen[b] || slices.ContainsFunc(b.Nodes, assigns) {
			return false
		}
		seen[b] = true
		return len(b.Succs) == 0 || slices.ContainsFunc(b.Succs, avoids)
	}
	return !avoids(cfg.New(model.Body(fn), func(*ast.CallExpr) bool { return true }).Blocks[0])
}
