package checks

import (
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
suite's struct, nor a subtest with what its test set.`, checkZeroField)

func checkZeroField(p *pass, r *model.Run) {
	if !r.Options.Known || r.Options.Inherit {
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
		if !expected.has(read.Target, read.Var) && !p.isSetOutOfSight(read.Var) {
			p.report(read.Node, nil, "%s is zero here: %s", fieldText(read.Event), read.advice(r.Suite))
		}
	}
}

// A zeroRead reads a field that an ancestor has set, but its own test never sets.
type zeroRead struct {
	*model.Event
	setter *model.T
}

func (p *pass) zeroReads(r *model.Run) (reads []zeroRead) {
	set, assigned := setFields(r), fieldSet{}
	byLevel := set.byLevel()
	for _, e := range r.Events {
		if e.On == model.OnField && (e.Op == model.Write || e.Op == model.Update) && !p.isZero(e.Value) && !mayPrecedeRun(r, e) {
			assigned[field{e.Target, e.Var}] = true
		}
		if e.On == model.OnField && e.Op == model.Read && !set.has(e.Target, e.Var) && !mayBeForOthers(e, byLevel) {
			if t := e.Target.Nearest(func(t *model.T) bool { return assigned.has(t, e.Var) }); t != nil {
				reads = append(reads, zeroRead{e, t})
			}
		}
	}
	return reads
}

// mayBeForOthers reports whether e is in a hook or a helper, and reads a field
// that other tests of its level do set.
func mayBeForOthers(e *model.Event, set map[levelField]bool) bool {
	isShared := e.Scope.Body().Kind == model.Hook || e.Helper() != nil
	return isShared && set[levelField{e.Instance.Level, e.Var}]
}

func (z zeroRead) advice(s *model.Suite) string {
	cause, remedy := "the enclosing test sets it on its own instance", "reach it through Parent()"
	if z.setter.Parent == nil {
		cause, remedy = "SetupSuite sets it on another instance", "keep it in G"
	}
	if s.Basic {
		return cause + "; set Options.Inherit"
	}
	return cause + "; " + remedy + ", or set Options.Inherit"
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
func (p *pass) isZero(e ast.Expr) bool {
	tv := p.TypesInfo.Types[e]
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
