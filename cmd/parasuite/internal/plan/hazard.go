package plan

import (
	"go/ast"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// process is the environment and the working directory.
var process = resource{name: "process"}

// processHazard says how e affects what the whole process shares, if it does.
func (p *planner) processHazard(e *model.Event, inHook bool) (what string, changed resource) {
	if e.Op == model.Enter && inHook && facts.EmptiesTables(e.Scope) {
		return "empties a table, which all tests share", resource{}
	}
	call, ok := e.Node.(*ast.CallExpr)
	if !ok || e.Op != model.Call || e.Callee == nil {
		return "", resource{}
	}
	switch fn, info := e.Callee, e.Scope.Pkg.Info; {
	case facts.IsFunc(fn, "testing", "Setenv", "Chdir", "AllocsPerRun") || facts.IsFunc(fn, string(model.Parasuite), "Setenv", "Chdir"):
		return "calls " + fn.Name() + ", which Go refuses in a parallel test", resource{}
	case facts.ChangesProcess(fn):
		return "calls os." + fn.Name(), process
	case facts.IsFunc(fn, "runtime", "NumGoroutine", "ReadMemStats") || facts.IsFunc(fn, "go.uber.org/goleak", "VerifyNone"):
		return "calls " + fn.Name() + ", which would see the other tests", resource{}
	case model.LibraryOf(fn) != "" && fn.Name() == "Run" && !model.StartsSubtest(fn):
		return "runs another suite, which may not be safe in parallel", resource{}
	case facts.ListensOnFixedPort(info, fn, call):
		return "listens on a fixed port", resource{}
	case facts.WritesFixedPath(e, call):
		return "changes a file at a fixed path", files
	case p.Func(fn) == nil && facts.ConfiguresPackage(fn):
		return "calls " + fn.Pkg().Name() + "." + fn.Name() + ", which sets up a whole package", resource{}
	}
	return "", resource{}
}

// files is all the files that are not in a test's temporary directory.
var files = resource{name: "files"}
