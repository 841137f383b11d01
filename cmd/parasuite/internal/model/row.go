package model

import (
	"go/ast"
	"go/types"
)

// A method that returns a table only lists rows, and no test hook runs for it. It
// has a copy of the suite's instance, for which a trace lets that instance itself stand.
// The trace shows one row where suite.Rows is called: an instance at [TestLevel], with
// the callback in a [Subtest] scope between its hooks.

// ReturnsTable reports whether the one result of fn is the library's Table.
func ReturnsTable(fn *types.Func) bool {
	results := fn.Signature().Results()
	return results.Len() == 1 && IsNamed(results.At(0).Type(), string(Parasuite), "Table")
}

func isRows(fn *types.Func) bool { return isLibraryFunc(fn, "Rows") }

// ListsRows reports whether s runs on behalf of a method that returns a table.
func (s *Scope) ListsRows() bool { return s.Body().Kind == Test && s.Instance.Level == SuiteLevel }

// IsRow reports whether t stands for the rows of a table. It then also counts as a
// method, and its Start is the call of suite.Rows.
func (t *T) IsRow() bool { return t.IsMethod() && t.Start != nil }

// listRows follows a method that returns a table. A skip there ends only that method.
func (w *walker) listRows(top *Instance, m *Method) {
	skips := w.skips
	w.branch(func() { w.method(Test, top, m) })
	w.skips = skips
}

// row follows a call of suite.Rows. The rows run after the method has returned,
// and so hold none of its locks.
func (w *walker) row(call *ast.CallExpr) {
	locks := w.locks
	w.locks = 0
	w.repeat(func() {
		w.asTest(w.scope.Instance, w.scope.Body().Name, func(inst *Instance) { w.subtestBody(call, nil, inst) })
	})
	w.locks = locks
}
