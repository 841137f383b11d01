package checks

import (
	"go/ast"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var exit = suiteAnalyzer("exit", `report log.Fatal and os.Exit in a suite

They end the test binary at once, so no teardown runs and the remaining tests
get no verdict. In an isolated test they end only that test.`, checkExit)

func checkExit(p *pass, r *model.Run) {
	for _, e := range r.Events {
		if exits(e) && e.Scope.In(model.Stored) == nil && !p.isIsolated(r, e.Test) && !p.mayRunInChild(e) {
			p.blame(e, e.Node, nil, "%s ends the test binary, so teardown and the remaining tests never run: %s%s", calleeText(e.Node), howToFail(e), p.orIsolate(r, e))
		}
	}
}

func exits(e *model.Event) bool {
	return e.Op == model.Call && (facts.IsFunc(e.Callee, "os", "Exit") || facts.IsFunc(e.Callee, "log", "Fatal", "Fatalf", "Fatalln"))
}

func howToFail(e *model.Event) string {
	if e.Scope.In(model.Goroutine) != nil {
		return "fail the test with T().Error"
	}
	return "fail the test with T().Fatal"
}

// mayRunInChild reports whether a function around e decides something by the environment
// or the arguments. A test that runs its own binary again tells the child process so.
func (p *pass) mayRunInChild(e *model.Event) bool {
	for scope := range e.Scope.Outward() {
		if scope.Func != nil && model.Has(scope.Func, p.asksProcess) {
			return true
		}
	}
	return false
}

// asksProcess reports whether the condition of stmt depends on how the process was started.
func (p *pass) asksProcess(stmt *ast.IfStmt) bool {
	return model.Has(stmt.Cond, func(id *ast.Ident) bool {
		return model.Has(p.initialValue(id), func(name *ast.Ident) bool {
			obj := p.TypesInfo.Uses[name]
			return model.PathOf(obj) == "flag" || model.PathOf(obj) == "os" && (obj.Name() == "Getenv" || obj.Name() == "LookupEnv" || obj.Name() == "Args")
		})
	})
}
