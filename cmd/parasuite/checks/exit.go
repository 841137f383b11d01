package checks

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var exit = suiteAnalyzer("exit", `report log.Fatal and os.Exit in a suite

They end the test binary at once, so no teardown runs and the remaining tests
get no verdict. In an isolated test they end only that test.`, checkExit)

func checkExit(p *pass, r *model.Run) {
	for _, e := range r.Events {
		if exits(e) && e.Scope.In(model.Stored) == nil && !p.isIsolated(r, e.Test) && !p.mayRunInChild(e) {
			p.blame(e, e.Node, nil, "%s ends the test binary, so teardown and the remaining tests never run: %s", calleeText(e.Node), p.howNotToExit(r, e))
		}
	}
}

func exits(e *model.Event) bool {
	return e.Op == model.Call && (facts.IsFunc(e.Callee, "os", "Exit") || facts.IsFunc(e.Callee, "log", "Fatal", "Fatalf", "Fatalln"))
}

// howNotToExit offers isolation only to a test: every isolated process runs the suite's own hooks.
func (p *pass) howNotToExit(r *model.Run, e *model.Event) string {
	remedy := "fail the test with T().Fatal"
	if e.Scope.In(model.Goroutine) != nil {
		remedy = "fail the test with T().Error"
	}
	if e.Test.Parent == nil {
		return remedy
	}
	return remedy + p.orIsolate(r, e)
}

// mayRunInChild reports whether a function around e decides something by the environment
// or the arguments. A test that runs its own binary again tells the child process so.
func (p *pass) mayRunInChild(e *model.Event) bool {
	for scope := range e.Scope.Outward() {
		if scope.Func != nil && model.Has(scope.Func, p.branchesOnProcess) {
			return true
		}
	}
	return false
}

// branchesOnProcess reports whether stmt is an if or a switch that asks how the process was started.
func (p *pass) branchesOnProcess(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.IfStmt:
		return p.asksProcess(stmt.Cond)
	case *ast.SwitchStmt:
		return stmt.Tag != nil && p.asksProcess(stmt.Tag)
	case *ast.CaseClause:
		return slices.ContainsFunc(stmt.List, p.asksProcess)
	}
	return false
}

// asksProcess reports whether e reads the environment or the arguments: itself, through a
// variable, or through a predicate such as isChild(). Other functions do not count, since
// one that connects to a server often reads its address from the environment.
func (p *pass) asksProcess(e ast.Expr) bool {
	return model.Has(e, func(id *ast.Ident) bool {
		switch obj := p.TypesInfo.Uses[id].(type) {
		case *types.Var:
			if all := p.facts.Assignments(p.pkg, obj); !obj.IsField() && len(all) == 1 && all[0].Value != nil {
				return model.Has(all[0].Value, p.namesProcessInput)
			}
		case *types.Func:
			if src := p.prog.Func(obj); src != nil && isPredicate(obj) {
				return model.Has(src.Decl, p.namesProcessInput)
			}
		}
		return p.namesProcessInput(id)
	})
}

func (p *pass) namesProcessInput(name *ast.Ident) bool {
	obj := p.TypesInfo.Uses[name]
	return model.PathOf(obj) == "flag" || model.PathOf(obj) == "os" && slices.Contains([]string{"Getenv", "LookupEnv", "Args"}, obj.Name())
}

func isPredicate(fn *types.Func) bool {
	results := fn.Signature().Results()
	return results.Len() == 1 && results.At(0).Type() == types.Typ[types.Bool]
}
