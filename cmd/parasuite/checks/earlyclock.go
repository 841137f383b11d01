package checks

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"time"

	"golang.org/x/tools/go/ast/edge"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var earlyClock = suiteAnalyzer("earlyclock", `report a deadline that starts before Parallel

Parallel pauses a test until the sequential tests have ended and a slot is free.
A timeout or a timer that was started before it may run out meanwhile.`, checkEarlyClock)

func checkEarlyClock(p *pass, r *model.Run) {
	for _, t := range r.Tests {
		if t.Pause == nil || t.ByOption {
			continue
		}
		for _, e := range t.Events {
			if p.startsClock(e) && e.Index < t.Pause.Index && t.Pause.Follows(e) && p.isUsedAfter(e, t.Pause) {
				p.blame(e, e.Node, nil, "%s starts its clock before Parallel, so it may run out while the test is paused: %s", calleeText(e.Node), howToPauseFirst(e))
			}
		}
	}
}

func howToPauseFirst(e *model.Event) string {
	if e.Scope.Body().Kind == model.Hook && e.Test.IsMethod() {
		return "set Options.Parallel, which pauses before SetupTest"
	}
	return "call Parallel first"
}

// startsClock reports whether e starts a timeout or a timer that a pause could outlast.
func (p *pass) startsClock(e *model.Event) bool {
	call, ok := e.Node.(*ast.CallExpr)
	switch {
	case !ok || e.Op != model.Call || e.Callee == nil || e.Callee.Signature().Recv() != nil:
		return false
	case facts.IsFunc(e.Callee, "context", "WithTimeout", "WithTimeoutCause") && len(call.Args) > 1:
		return p.mayRunOut(call.Args[1])
	case facts.IsFunc(e.Callee, "context", "WithDeadline", "WithDeadlineCause") && len(call.Args) > 1:
		add, ok := call.Args[1].(*ast.CallExpr)
		return ok && p.calls(add, "(time.Time).Add") && p.calls(model.Receiver(add), "time.Now") && p.mayRunOut(add.Args[0])
	}
	return facts.IsFunc(e.Callee, "time", "After", "NewTimer") && p.mayRunOut(call.Args[0])
}

// mayRunOut reports false for a constant duration that is meant to have run out
// at once, or that is as long as go test lets a whole package take.
func (p *pass) mayRunOut(duration ast.Expr) bool {
	value := p.TypesInfo.Types[duration].Value
	if value == nil {
		return true
	}
	d, _ := constant.Int64Val(constant.ToInt(value))
	return time.Millisecond < time.Duration(d) && time.Duration(d) < 10*time.Minute
}

// isUsedAfter reports whether the variable or field that gets the first result of
// the call start is used after pause, and is not set again.
func (p *pass) isUsedAfter(start, pause *model.Event) bool {
	c := p.cursor(start.Node)
	if kind, i := c.ParentEdge(); kind == edge.AssignStmt_Rhs {
		target := c.Parent().Node().(*ast.AssignStmt).Lhs[i]
		if v := p.variable(target); v != nil {
			return p.isLocalUsedAfter(v, function(c).Node(), pause)
		}
		return isFieldUsedAfter(target, pause)
	}
	return false
}

func (p *pass) isLocalUsedAfter(v *types.Var, fn ast.Node, pause *model.Event) bool {
	at := pause.Node
	for scope := pause.Scope; !model.Contains(fn, at); scope = scope.Parent {
		if scope.Site == nil {
			return false
		}
		at = scope.Site
	}
	isSetAgain := slices.ContainsFunc(p.facts.Assignments(p.pkg, v), func(a facts.Assignment) bool { return a.Name.Pos() > at.End() })
	return !isSetAgain && !p.isResetOrAwaited(v, fn, at) && model.Has(fn, func(id *ast.Ident) bool { return id.Pos() > at.End() && p.variable(id) == v })
}

// isResetOrAwaited reports whether fn starts the timer in v again, or lets v run out
// on purpose before the pause. A select does not count, since it may end sooner.
func (p *pass) isResetOrAwaited(v *types.Var, fn, pause ast.Node) bool {
	isReset := func(call *ast.CallExpr) bool {
		return p.calls(call, "(*time.Timer).Reset") && p.variable(model.Receiver(call)) == v
	}
	isAwaited := func(stmt *ast.ExprStmt) bool {
		wait, ok := stmt.X.(*ast.UnaryExpr)
		return ok && wait.Op == token.ARROW && stmt.End() < pause.Pos() && p.cursor(stmt).ParentEdgeKind() != edge.CommClause_Comm &&
			model.Has(wait, func(id *ast.Ident) bool { return p.variable(id) == v })
	}
	return model.Has(fn, isReset) || model.Has(fn, isAwaited)
}

func isFieldUsedAfter(target ast.Expr, pause *model.Event) bool {
	events := pause.Test.Events
	i := slices.IndexFunc(events, func(e *model.Event) bool { return e.Node == target && e.On == model.OnField && e.Op == model.Write })
	if i < 0 {
		return false
	}
	for _, e := range events[i+1:] {
		if e.Var == events[i].Var && (e.Op == model.Write || e.Index > pause.Index) {
			return e.Op == model.Read
		}
	}
	return false
}
