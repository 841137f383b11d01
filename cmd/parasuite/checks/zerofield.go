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

func checkZeroField(p *pass, r *run) {
	if !r.options.Known || r.options.Inherit {
		return
	}
	reads := p.zeroReads(r)
	expected := fieldSet{}
	for _, read := range reads {
		if p.expectsZero(p.cursor(read.Node)) {
			expected[field{read.target, read.Var}] = true
		}
	}
	for _, read := range reads {
		if !expected.has(read.target, read.Var) && !p.isSetOutOfSight(read.Var) {
			p.report(read.Node, nil, "%s is zero here: %s", fieldText(read.step), read.advice(r.suite))
		}
	}
}

// A zeroRead reads a field that an ancestor has set, but its own test never sets.
type zeroRead struct {
	*step
	setter *test
}

func (p *pass) zeroReads(r *run) (reads []zeroRead) {
	set, assigned := setFields(r), fieldSet{}
	byLevel := set.byLevel()
	for _, s := range r.steps {
		if s.On == model.OnField && (s.Op == model.Write || s.Op == model.Update) && !p.isZero(s.Value) && !mayPrecedeRun(r, s) {
			assigned[field{s.target, s.Var}] = true
		}
		if s.On == model.OnField && s.Op == model.Read && !set.has(s.target, s.Var) && !mayBeForOthers(s, byLevel) {
			if t := s.target.nearest(func(t *test) bool { return assigned.has(t, s.Var) }); t != nil {
				reads = append(reads, zeroRead{s, t})
			}
		}
	}
	return reads
}

// mayBeForOthers reports whether s is in a hook or a helper, and reads a field
// that other tests of its level do set.
func mayBeForOthers(s *step, set map[levelField]bool) bool {
	isShared := s.Scope.Body().Kind == model.Hook || s.helper() != nil
	return isShared && set[levelField{s.Instance.Level, s.Var}]
}

func (z zeroRead) advice(s *model.Suite) string {
	cause, remedy := "the enclosing test sets it on its own instance", "reach it through Parent()"
	if z.setter.parent == nil {
		cause, remedy = "SetupSuite sets it on another instance", "keep it in G"
	}
	if s.Basic {
		return cause + "; set Options.Inherit"
	}
	return cause + "; " + remedy + ", or set Options.Inherit"
}

// mayPrecedeRun reports whether s is in a helper that may also have filled the
// value that is passed to Run.
func mayPrecedeRun(r *run, s *step) bool {
	return s.helper() != nil && slices.ContainsFunc(r.suite.Entries, func(e *model.Entry) bool {
		_, isLiteral := e.Value.(*ast.UnaryExpr)
		return e.Value != nil && !isLiteral && calleeText(e.Value) != "new"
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

// fieldText spells out the field of s, which the code leaves out if it is embedded.
func fieldText(s *step) string {
	if sel, ok := s.Node.(*ast.SelectorExpr); ok {
		return types.ExprString(sel.X) + "." + s.Var.Name()
	}
	return s.Var.Name()
}
