package checks

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// An outline is what the checks need to know about a function or method of another
// package, such as a base's hook. It is an analysis fact.
type outline struct {
	Options  *options // what it returns, if that is suite.Options
	Pauses   bool     // it is a hook, and calls Parallel whatever happens
	Acquires bool     // it may take a limit
	Locks    bool     // it may return with a lock or a limit held
	Sets     []string // the exported fields that it sets, and that nothing else in its package does
}

// AFact marks an outline as a fact.
func (*outline) AFact() {}

// outliner is the one analyzer that also runs on the packages that others import.
var outliner = &analysis.Analyzer{
	Name:       "parasuiteoutline",
	Doc:        "outline the hooks and options that suites of other packages may embed",
	FactTypes:  []analysis.Fact{new(outline)},
	ResultType: reflect.TypeFor[func() *source](),
	Run:        runOutliner,
}

// runOutliner exports the outlines of the package, and returns a function that gives
// its source. Most packages that others import need neither.
func runOutliner(p *analysis.Pass) (any, error) {
	imported := map[*types.Func]*outline{}
	for _, f := range p.AllObjectFacts() {
		imported[f.Object.(*types.Func)] = f.Fact.(*outline)
	}
	get := sync.OnceValue(func() *source { return newSource(p, imported) })
	usesLibrary := slices.ContainsFunc(p.Pkg.Imports(), func(pkg *types.Package) bool { return pkg.Path() == string(model.Parasuite) })
	if usesLibrary || len(imported) > 0 {
		for fn, o := range get().outlines() {
			p.ExportObjectFact(fn, o)
		}
	}
	return get, nil
}

// outlineOf returns the outline of fn, which may be nil. It is empty unless fn is imported.
func (x *source) outlineOf(fn *types.Func) *outline {
	if fn != nil && x.imported[fn.Origin()] != nil {
		return x.imported[fn.Origin()]
	}
	return new(outline)
}

// outlines returns one for each exported method of a suite, and each exported function that returns options.
func (x *source) outlines() map[*types.Func]*outline {
	all, acquirers, lockers := map[*types.Func]*outline{}, x.leadingTo(x.acquires), x.leadingTo(x.keepsLock)
	for _, obj := range x.pkg.Info.Defs {
		fn, ok := obj.(*types.Func)
		if !ok || !fn.Exported() || x.prog.Func(fn) == nil || model.IsTestName(fn.Name()) {
			continue
		}
		if recv := fn.Signature().Recv(); returnsOptions(fn) {
			all[fn] = &outline{Options: new(x.optionsFrom(fn, nil))}
		} else if recv != nil && x.prog.SuiteOf(recv.Type()) != nil {
			all[fn] = &outline{Pauses: x.pauses(fn), Acquires: acquirers[fn], Locks: lockers[fn], Sets: x.setOnlyBy(fn)}
		}
	}
	return all
}

// leadingTo returns the functions of the package that may lead to a call that match
// accepts. It is asked about each function that is named, and the function that names it.
func (x *source) leadingTo(match func(callee, caller *types.Func) bool) map[*types.Func]bool {
	found := map[*types.Func]bool{}
	for obj, callers := range x.allMentions() {
		for _, caller := range callers {
			if callee, ok := obj.(*types.Func); ok && x.prog.Func(caller) != nil && !found[caller] && match(callee, caller) {
				found[caller] = true
				x.addUsers(found, caller, func(*types.Func) bool { return true })
			}
		}
	}
	return found
}

func (x *source) acquires(callee, _ *types.Func) bool {
	return callee.Name() == "Acquire" && model.IsLibrary(callee) || x.outlineOf(callee).Acquires
}

// keepsLock reports whether caller may return with a lock that callee has taken.
func (x *source) keepsLock(callee, caller *types.Func) bool {
	if callee.Name() == "Lock" {
		return !unlocks(x.prog.Func(caller).Decl)
	}
	return facts.MayKeepLock(callee.Name()) || x.outlineOf(callee).Locks
}

// unlocks reports whether decl calls Unlock itself, rather than in a closure such as a cleanup.
func unlocks(decl *ast.FuncDecl) (found bool) {
	ast.Inspect(decl, func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok && strings.HasSuffix(calleeText(call), ".Unlock") {
			found = true
		}
		_, isClosure := node.(*ast.FuncLit)
		return !isClosure
	})
	return found
}

// pauses reports whether hook calls Parallel on its receiver, itself or through the
// hook of a base, before anything that could return.
func (x *source) pauses(hook *types.Func) bool {
	for _, stmt := range x.prog.Func(hook).Decl.Body.List {
		if model.First[*ast.ReturnStmt](stmt) != nil {
			break
		}
		if e, ok := stmt.(*ast.ExprStmt); ok && model.RootVar(x.pkg.Info, model.Receiver(e.X)) == hook.Origin().Signature().Recv() {
			fn := model.Callee(x.pkg.Info, e.X.(*ast.CallExpr))
			if fn != nil && fn.Name() == "Parallel" && model.IsLibrary(fn) || x.outlineOf(fn).Pauses {
				return true
			}
		}
	}
	return false
}

// setOnlyBy returns the names of the exported fields of a method's receiver that the
// package sets only in that method, and in unexported functions that only it uses.
func (x *source) setOnlyBy(method *types.Func) (names []string) {
	for _, field := range model.Fields(method.Signature().Recv().Type()) {
		all := x.facts.Assignments(x.pkg, field)
		isElsewhere := func(a facts.Assignment) bool {
			decl, ok := a.Decl.(*ast.FuncDecl)
			return !ok || a.Initial || a.Value == nil || !x.runsOnlyIn(x.pkg.Info.Defs[decl.Name].(*types.Func), method)
		}
		if field.Exported() && len(all) > 0 && !slices.ContainsFunc(all, isElsewhere) {
			names = append(names, field.Name())
		}
	}
	return names
}

// runsOnlyIn reports whether fn is method or is used by it, and no other way leads to fn.
func (x *source) runsOnlyIn(fn, method *types.Func) bool {
	ways := map[*types.Func]bool{fn: true}
	x.addUsers(ways, fn, func(*types.Func) bool { return true })
	for way := range ways {
		if way != method && (way.Exported() || len(x.mentionsOf(way)) == 0) || slices.Contains(x.mentionsOf(way), nil) {
			return false
		}
	}
	return ways[method]
}

// outlinedCalls returns the methods of other packages that run for t: its setup
// hooks, and those that it calls on its instance, such as the hook that its own overrides.
func (x *source) outlinedCalls(r *model.Run, t *model.T) (methods []*types.Func) {
	for _, hook := range model.Hooks {
		if m := x.prog.Method(r.Suite, hook.Name); m != nil && m.Func == nil && !t.IsPlain() && hook.Level == t.Instance.Level && !hook.Teardown {
			methods = append(methods, m.Obj)
		}
	}
	for _, e := range t.Events {
		if e.Method(model.OnSuite) != "" && e.Target == t && !model.IsLibrary(e.Callee) {
			methods = append(methods, e.Callee)
		}
	}
	return methods
}
