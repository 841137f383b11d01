package plan

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A Pause is a call s.T().Parallel().
type Pause struct {
	T *ast.CallExpr // the call s.T()
}

// planPauses turns s.T().Parallel() into s.Parallel(), which the library sees.
func (p *planner) planPauses(s *Suite) {
	seen, hidden := map[*ast.CallExpr]bool{}, map[*types.Named]bool{}
	for _, e := range p.events(s) {
		t := p.pausedT(e)
		if t == nil || seen[t] {
			continue
		}
		seen[t] = true
		instance := model.Named(e.Scope.Pkg.Info.TypeOf(model.Receiver(t)))
		if _, known := hidden[instance]; !known {
			hidden[instance] = instance == nil || hasOwnParallel(instance)
		}
		if !hidden[instance] {
			s.Pauses = append(s.Pauses, Pause{t})
		}
	}
}

// pausedT returns the call s.T() if e is s.T().Parallel(), in a file that may be rewritten.
func (p *planner) pausedT(e *model.Event) *ast.CallExpr {
	if e.Method(model.OnT) != "Parallel" || e.Scope.In(model.PlainSubtest) != nil || p.checkEditable(e.Node.Pos()) != nil {
		return nil
	}
	t, ok := model.Receiver(e.Node).(*ast.CallExpr)
	if !ok || model.LibraryOf(model.Callee(e.Scope.Pkg.Info, t)) == "" {
		return nil
	}
	return t
}

func hasOwnParallel(instance *types.Named) bool {
	own, _, _ := types.LookupFieldOrMethod(instance, true, nil, "Parallel")
	return own != nil && model.LibraryOf(own) == ""
}
