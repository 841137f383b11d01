package checks

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var zeroField = suiteAnalyzer("zerofield", `report reads of a field that is only set on another instance

Without Options.Inherit, a test does not start with what SetupSuite set on the
suite's struct, nor a subtest with what its test set. The method that lists a
table's rows never has what SetupTest sets.`, checkZeroField)

func checkZeroField(p *pass, r *model.Run) {
	if !r.Options.Known {
		return
	}
	reads := p.zeroReads(r)
	expected := fieldSet{}
	for _, read := range reads {
		if p.expectsZero(p.cursor(read.Node)) {
			expected[field{read.Target, read.Var}] = true
		}
	}
	for _, read := range reads {
		if !expected.has(read.Target, read.Var) && !p.isSetOutOfSight(r, read.Var) {
			p.report(read.Node, nil, "%s is zero here: %s", fieldText(read.Event), read.advice(r))
		}
	}
}

// A zeroRead reads a field that is never set on its instance, but is on another.
type zeroRead struct {
	*model.Event
	setter *model.T
	by     string // the hook or method that sets it there
}

func (p *pass) zeroReads(r *model.Run) (reads []zeroRead) {
	set, setBy := setFields(r), p.setByOtherPackages(r)
	for f := range setBy {
		set[f] = true
	}
	byLevel, bySetupTest := set.byLevel(), p.setBySetupTest(r, setBy)
	for _, e := range r.Events {
		if p.fillsField(r, e) {
			f := field{e.Target, e.Var}
			setBy[f] = cmp.Or(setBy[f], e.Scope.Body().Name, "a subtest")
		}
		if e.On != model.OnField || e.Op != model.Read || set.has(e.Target, e.Var) {
			continue
		}
		if t := bySetupTest[e.Var]; t != nil && e.Target.Parent == nil && isInTable(e) {
			reads = append(reads, zeroRead{e, t, "SetupTest"})
		} else if t := e.Target.Nearest(func(t *model.T) bool { return setBy[field{t, e.Var}] != "" }); t != nil && !r.Options.Inherit && !mayBeForOthers(e, byLevel) {
			reads = append(reads, zeroRead{e, t, setBy[field{t, e.Var}]})
		}
	}
	return reads
}

// fillsField reports whether e gives a field of an instance a value other than zero.
func (p *pass) fillsField(r *model.Run, e *model.Event) bool {
	return e.On == model.OnField && (e.Op == model.Write || e.Op == model.Update) && !p.isZero(e.Value) && !mayPrecedeRun(r, e)
}

// setBySetupTest returns the fields that SetupTest sets, each with one of its tests.
func (p *pass) setBySetupTest(r *model.Run, byOtherPackages map[field]string) map[*types.Var]*model.T {
	tests := map[*types.Var]*model.T{}
	for _, e := range r.Events {
		if e.Scope.Body().Name == "SetupTest" && p.fillsField(r, e) {
			tests[e.Var] = e.Target
		}
	}
	for f, method := range byOtherPackages {
		if method == "SetupTest" {
			tests[f.v] = f.test
		}
	}
	return tests
}

// isInTable reports whether e is in a method that lists rows, or in their callback.
func isInTable(e *model.Event) bool {
	return e.Scope.ListsRows() && e.Scope.In(model.Stored) == nil || e.Test.Nearest((*model.T).IsRow) != nil
}

// mayBeForOthers reports whether e is in a hook or a helper, and reads a field
// that other tests of its level do set.
func mayBeForOthers(e *model.Event, set map[levelField]bool) bool {
	isShared := e.Scope.Body().Kind == model.Hook || e.Helper() != nil
	return isShared && set[levelField{e.Instance.Level, e.Var}]
}

// advice offers to share the value only where that is safe: not what SetupTest makes
// for one test, or a mock, among tests that run at the same time.
func (z zeroRead) advice(r *model.Run) string {
	const forEach = "make these subtests the rows of a table (suite.Rows), or set it in SetupSubTest"
	isParallel := z.Target.Nearest(func(t *model.T) bool { return t == z.setter || t.MayPause() }) != z.setter
	switch {
	case z.Target.Parent == nil && z.Test == z.Target:
		return "this method only lists the rows, so SetupTest has not run; read it in the rows' callback, or set it in SetupSuite"
	case z.Target.Parent == nil:
		return "this instance only lists the rows, and SetupTest sets it on each row's own; use the first parameter of the rows' callback"
	case z.setter.Parent == nil && model.IsTestName(z.by):
		return z.by + " sets it on an instance that only lists rows; put the value in each row, or set it in SetupTest"
	case z.setter.Parent == nil && isParallel && isMock(z.Var.Type()):
		return z.by + " sets it on another instance; make the mock in SetupTest, for each test"
	case z.setter.Parent == nil:
		return z.by + " sets it on another instance; " + howToShare(r.Suite, "keep it in G")
	case z.by == "SetupTest" && (isParallel || isMock(z.Var.Type())):
		return "SetupTest sets it on the enclosing test's instance; " + forEach
	case z.by == "SetupTest":
		return "SetupTest sets it on the enclosing test's instance; " + forEach + "; to share it, " + howToShare(r.Suite, "reach it through Parent()")
	case isParallel && isMock(z.Var.Type()):
		return "the enclosing test sets it on its own instance; " + forEach
	}
	return "the enclosing test sets it on its own instance; " + howToShare(r.Suite, "reach it through Parent()")
}

// howToShare offers a remedy only to a suite that has G and Parent.
func howToShare(s *model.Suite, remedy string) string {
	if s.Basic {
		return "set Options.Inherit"
	}
	return remedy + ", or set Options.Inherit"
}

// isMock reports whether t has the methods of a mock of testify's or gomock's.
func isMock(t types.Type) bool {
	return slices.ContainsFunc([]string{"AssertExpectations", "EXPECT"}, func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		return method != nil
	})
}

// mayPrecedeRun reports whether e is in a helper that may also have filled the
// value that is passed to Run.
func mayPrecedeRun(r *model.Run, e *model.Event) bool {
	return e.Helper() != nil && slices.ContainsFunc(r.Suite.Entries, func(entry *model.Entry) bool {
		_, isLiteral := entry.Value.(*ast.UnaryExpr)
		return entry.Value != nil && !isLiteral && calleeText(entry.Value) != "new"
	})
}

// expectsZero reports whether the code asks if the field at c is unset.
func (p *pass) expectsZero(c inspector.Cursor) bool {
	switch parent := c.Parent().Node().(type) {
	case *ast.BinaryExpr:
		return (parent.Op == token.EQL || parent.Op == token.NEQ) && (p.isZero(parent.X) || p.isZero(parent.Y))
	case *ast.CallExpr:
		return p.assertsZero(parent) || calleeText(parent) == "len" && p.expectsZero(c.Parent())
	}
	return false
}

func (p *pass) assertsZero(call *ast.CallExpr) bool {
	if fn := model.Callee(p.TypesInfo, call); model.IsAssertion(fn) {
		switch strings.TrimSuffix(fn.Name(), "f") {
		case "Nil", "Zero", "Empty", "False":
			return true
		case "Equal", "EqualValues", "Exactly", "Len":
			return slices.ContainsFunc(call.Args, p.isZero)
		}
	}
	return false
}

// isZero reports whether e, which may be nil, spells out a zero value.
func (p *pass) isZero(e ast.Expr) bool { return isZero(p.TypesInfo, e) }

func isZero(info *types.Info, e ast.Expr) bool {
	tv := info.Types[e]
	if lit, ok := e.(*ast.CompositeLit); ok {
		return len(lit.Elts) == 0 && !model.IsReference(tv.Type)
	}
	return tv.IsNil() || tv.Value != nil && slices.Contains([]string{"0", `""`, "false"}, tv.Value.String())
}

// fieldText spells out the field of e, which the code leaves out if it is embedded.
func fieldText(e *model.Event) string {
	if sel, ok := e.Node.(*ast.SelectorExpr); ok {
		return types.ExprString(sel.X) + "." + e.Var.Name()
	}
	return e.Var.Name()
}
