package checks

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

var zeroField = newAnalyzer("zerofield", `report reads of a field that is only set on another instance

Without Options.Inherit, a test does not start with what SetupSuite set on the
suite's struct, nor a subtest with what its test set.`, checkZeroField)

func checkZeroField(p *pass, r *run) {
	if !r.options.Known || r.options.Inherit {
		return
	}
	reads := zeroReads(r)
	expected := fieldSet{}
	for _, read := range reads {
		if p.expectsZero(read.Node) {
			expected[field{read.target, read.Var}] = true
		}
	}
	for _, read := range reads {
		if !expected.has(read.target, read.Var) && !p.isSetOutOfSight(read.Var) {
			p.report(read.Node, nil, "%s is zero here: %s, or set Options.Inherit", fieldText(read.step), read.advice())
		}
	}
}

// A zeroRead reads a field that an ancestor has set, but its own test never sets.
type zeroRead struct {
	*step
	setter *test
}

func zeroReads(r *run) (reads []zeroRead) {
	set, assigned := setFields(r), fieldSet{}
	for _, s := range r.steps {
		if s.On == model.OnField && (s.Op == model.Write || s.Op == model.Update) && !mayPrecedeRun(r, s) {
			assigned[field{s.target, s.Var}] = true
		}
		if s.On == model.OnField && s.Op == model.Read && !set.has(s.target, s.Var) {
			if t := s.target.nearest(func(t *test) bool { return assigned.has(t, s.Var) }); t != nil {
				reads = append(reads, zeroRead{s, t})
			}
		}
	}
	return reads
}

func (z zeroRead) advice() string {
	if z.setter.parent == nil {
		return "SetupSuite sets it on another instance; keep it in G"
	}
	return "the enclosing test sets it on its own instance; reach it through Parent()"
}

// mayPrecedeRun reports whether s is in a helper that may also have filled the
// value that is passed to Run.
func mayPrecedeRun(r *run, s *step) bool {
	return s.site() != s.Node && slices.ContainsFunc(r.suite.Entries, func(e *model.Entry) bool {
		_, isLiteral := e.Value.(*ast.UnaryExpr)
		return e.Value != nil && !isLiteral && calleeText(e.Value) != "new"
	})
}

// expectsZero reports whether the code asks if the field at node is unset.
func (p *pass) expectsZero(node ast.Node) bool {
	switch parent := p.cursor(node).Parent().Node().(type) {
	case *ast.BinaryExpr:
		return (parent.Op == token.EQL || parent.Op == token.NEQ) && slices.Contains([]string{"nil", `""`, "0"}, types.ExprString(parent.Y))
	case *ast.CallExpr:
		fn := model.Callee(p.TypesInfo, parent)
		return isAssertion(fn) && slices.Contains([]string{"Nil", "Nilf", "Zero", "Zerof", "Empty", "Emptyf"}, fn.Name())
	}
	return false
}

// isSetOutOfSight reports whether code that no trace covers may set v.
func (p *pass) isSetOutOfSight(v *types.Var) bool {
	if p.untraced == nil {
		p.untraced = p.untracedFields()
	}
	return v.Pkg() != p.Pkg || p.untraced[v.Pos()]
}

// untracedFields returns the declarations of the fields that such code mentions.
func (p *pass) untracedFields() map[token.Pos]bool {
	traced, fields := p.tracedNames(), map[token.Pos]bool{}
	for id, obj := range p.TypesInfo.Uses {
		if v, ok := obj.(*types.Var); ok && v.IsField() && !traced[id] {
			fields[v.Pos()] = true
		}
	}
	for c := range p.root.Preorder((*ast.CompositeLit)(nil)) {
		if lit := c.Node().(*ast.CompositeLit); isUnkeyed(lit) {
			for _, v := range model.Fields(p.TypesInfo.TypeOf(lit)) {
				fields[v.Pos()] = true
			}
		}
	}
	return fields
}

func (p *pass) tracedNames() map[*ast.Ident]bool {
	names := map[*ast.Ident]bool{}
	for _, r := range p.runs {
		for _, s := range r.steps {
			if sel, ok := s.Node.(*ast.SelectorExpr); ok && s.On == model.OnField {
				names[sel.Sel] = true
			}
		}
	}
	return names
}

func isUnkeyed(lit *ast.CompositeLit) bool {
	return slices.ContainsFunc(lit.Elts, func(elt ast.Expr) bool {
		_, keyed := elt.(*ast.KeyValueExpr)
		return !keyed
	})
}

// fieldText spells out the field of s, which the code leaves out if it is embedded.
func fieldText(s *step) string {
	if sel, ok := s.Node.(*ast.SelectorExpr); ok {
		return types.ExprString(sel.X) + "." + s.Var.Name()
	}
	return s.Var.Name()
}
