package plan

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A PerTestField is a field that each test shares with its subtests, and with no
// other test. In G it would keep the suite sequential, so it becomes a pointer
// that is new for each test, and that the subtests inherit.
type PerTestField struct {
	Var    *types.Var
	Decl   *ast.Field
	MadeIn []*ast.FuncDecl // the methods that make it, first of all
	// Zeroed is a statement that gives the field its zero value before any other
	// use. If there is one, it makes the pointer instead.
	Zeroed *ast.AssignStmt
}

// parallelizeWithPointers is parallelize, but takes fields out of G if that lets
// more tests be parallel.
func (p *planner) parallelizeWithPointers(s *Suite) *Reason {
	fields, kept := p.perTestFields(s)
	trial, family := *s, *s.family
	reason := p.parallelize(s)
	if len(fields) == 0 || reason == nil && len(s.Exceptions) == 0 || !p.inheritIsSafe(s) {
		return reason
	}
	family.Shared = slices.DeleteFunc(slices.Clone(family.Shared), func(f Field) bool {
		return slices.ContainsFunc(fields, func(taken PerTestField) bool { return taken.Var == f.Var })
	})
	trial.family, trial.Inherit, trial.PerTest = &family, true, fields
	if remains := p.parallelize(&trial); remains != nil && reason != nil {
		return remains // The fields are not what stands in the way.
	} else if remains != nil {
		return nil
	}
	// A test that hands a closure on to later tests is serial, and the closure must see their field.
	if reason == nil && len(trial.Exceptions) >= len(s.Exceptions) || kept && len(trial.Exceptions) > 0 {
		return reason
	}
	trial.family, s.family.Shared = s.family, family.Shared
	*s = trial
	return nil
}

// perTestFields returns the fields of s that can leave G, and whether a closure
// that may be kept uses one of them.
func (p *planner) perTestFields(s *Suite) (fields []PerTestField, kept bool) {
	if s.IsBase || len(s.family.Shared) == 0 {
		return nil, false
	}
	for _, f := range flows(p.events(s)) {
		if !s.family.shares(f.field) || s.family.owner(f.field) != s || f.field.Embedded() || !f.staysInTest() {
			continue
		}
		field := PerTestField{Var: f.field, Decl: declarationOf(s, f.field), MadeIn: p.makersOf(s, f)}
		if len(field.MadeIn) == 1 {
			field.Zeroed = zeroing(field.MadeIn[0], f.accesses[0])
		}
		if len(field.MadeIn) > 0 && p.canMake(s, field) {
			fields, kept = append(fields, field), kept || slices.ContainsFunc(f.accesses, func(e *model.Event) bool { return storedScope(e) != nil })
		}
	}
	return fields, kept
}

// staysInTest reports whether no value of the field passes from one test to
// another: only one test uses it, or each begins by assigning it.
func (f *flow) staysInTest() bool {
	first, assigned := map[string]*model.Event{}, true
	for _, e := range f.accesses {
		test := e.Scope.Instance.Test
		if test == "" || e.Instance.Level == model.SuiteLevel {
			return false
		}
		if first[test] == nil {
			first[test] = e
		}
		assigned = assigned && settles(first[test], e) && !runsLater(first[test])
	}
	return assigned || len(first) == 1
}

// makersOf returns SetupTest if a hook uses the field, or else the tests that
// do. It returns none unless s declares them, and Run alone calls them.
func (p *planner) makersOf(s *Suite, f *flow) (makers []*ast.FuncDecl) {
	names := map[string]bool{}
	for _, e := range f.accesses {
		if body := e.Scope.Body(); body.Kind == model.Hook {
			names = map[string]bool{"SetupTest": true}
			break
		}
		names[e.Scope.Instance.Test] = true
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		m := p.Method(s.Suite, name)
		if m == nil || m.Func == nil || !p.isOwnMethod(s, m) || len(p.References(m.Func)) > 0 {
			return nil
		}
		makers = append(makers, m.Func.Decl)
	}
	return makers
}

// zeroing returns the statement of method that is e, if it assigns a zero value.
func zeroing(method *ast.FuncDecl, e *model.Event) *ast.AssignStmt {
	for _, stmt := range method.Body.List {
		assign, ok := stmt.(*ast.AssignStmt)
		if ok && e.Op == model.Write && len(assign.Rhs) == 1 && assign.Rhs[0] == e.Value && !types.IsInterface(e.Var.Type()) &&
			slices.Contains([]string{"0", `""`, "false", "nil"}, types.ExprString(e.Value)) {
			return assign
		}
	}
	return nil
}

// isOwnMethod reports whether m is declared on a pointer to s, which has a name.
func (p *planner) isOwnMethod(s *Suite, m *model.Method) bool {
	recv := m.Obj.Signature().Recv()
	return p.SuiteOf(recv.Type()) == s.Suite && model.IsReference(recv.Type()) && recv.Name() != "" && recv.Name() != "_"
}

func declarationOf(s *Suite, v *types.Var) *ast.Field {
	list := s.Spec.Type.(*ast.StructType).Fields.List
	return list[slices.IndexFunc(list, func(f *ast.Field) bool { return f.Pos() <= v.Pos() && v.Pos() < f.End() })]
}

// canMake reports whether the field is declared by itself, with a type that can
// be written in the methods that make it.
func (p *planner) canMake(s *Suite, f PerTestField) bool {
	qualified := strings.Contains(types.ExprString(f.Decl.Type), ".")
	return len(f.Decl.Names) == 1 && !slices.ContainsFunc(f.MadeIn, func(decl *ast.FuncDecl) bool {
		return p.checkEditable(decl.Pos()) != nil || qualified && p.ws.File(decl.Pos()) != p.ws.File(s.Spec.Pos())
	})
}

// returnToG takes back the pointers of s.
func (s *Suite) returnToG() {
	for _, f := range s.PerTest {
		s.family.Shared = append(slices.Clip(s.family.Shared), Field{Var: f.Var, Owner: s})
	}
	s.PerTest = nil
}
