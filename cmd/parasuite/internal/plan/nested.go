package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A nesting is a call of suite.Run that ends a test of another suite. The inner
// suite may outlast the call only if the outer one has moved: testify would run
// the test's teardown hooks first.
type nesting struct {
	inner, outer *model.Suite
	reason       *Reason
	forParallel  bool // the inner suite can move without the outer, but not be parallel
}

// hostOf returns the variable s if t is s.T(), or a variable that holds only
// that, and s is the instance that the function around m is running on.
func (p *planner) hostOf(m model.Mention, t ast.Expr) *types.Var {
	info := m.Pkg.Info
	if id, ok := t.(*ast.Ident); ok {
		t = p.onlyValue(m, id)
	}
	call, _ := t.(*ast.CallExpr)
	id, _ := model.Receiver(t).(*ast.Ident)
	if self := p.Self(info, m.Stack); id != nil && self != nil && info.Uses[id] == self {
		if fn := model.Callee(info, call); model.LibraryOf(fn) != "" && fn.Name() == "T" {
			return self
		}
	}
	return nil
}

// onlyValue returns the one value that the function around m gives to its local
// variable id, or nil.
func (p *planner) onlyValue(m model.Mention, id *ast.Ident) ast.Expr {
	fn, _ := following(m)
	if v, ok := m.Pkg.Info.Uses[id].(*types.Var); ok && v.Kind() == types.LocalVar && fn.node.Pos() < v.Pos() {
		if all := p.facts.Assignments(m.Pkg, v); len(all) == 1 {
			return all[0].Value
		}
	}
	return nil
}

// planNested plans for m, which is given the T of the instance host.
func (p *planner) planNested(s *Suite, m tail, host *types.Var) *Reason {
	reason, outer := p.planHosted(s, m, host), p.SuiteOf(host.Type())
	if reason == nil {
		p.nestings = append(p.nestings, nesting{m.suite, outer, because(m.Expr.Pos(),
			"%s stays with testify, which would tear down this test before %s; move that suite too, or give this one a t.Run", outer.Name(), m.work),
			s.family == nil})
	}
	return reason
}

// planHosted requires m to be the last thing that a test or subtest of host does.
func (p *planner) planHosted(s *Suite, m tail, host *types.Var) *Reason {
	fn, next := following(m.Mention)
	if next.IsValid() {
		return m.goesOn(next)
	}
	if reason := p.planDefers(s, fn, host, m.work); reason != nil {
		return reason
	}
	if call, ok := fn.parent.(*ast.CallExpr); ok && model.StartsSubtest(model.Callee(m.Pkg.Info, call)) || slices.Contains(m.seen, fn.node) {
		return nil
	}
	decl, ok := fn.node.(*ast.FuncDecl)
	if !ok || decl.Recv == nil || model.HookNamed(decl.Name.Name).Name != "" {
		return m.callerGoesOn(fn.node.Pos())
	}
	refs := p.References(&model.Func{Decl: decl, Pkg: m.Pkg})
	if len(refs) == 0 && !model.IsTestName(decl.Name.Name) {
		return m.callerGoesOn(decl.Pos()) // It may be called through an interface.
	}
	return firstReason(refs, func(ref model.Mention) *Reason {
		if caller := p.Self(ref.Pkg.Info, ref.Stack); caller != nil && ref.Call() != nil && model.RootVar(ref.Pkg.Info, ref.Expr) == caller {
			return p.planHosted(s, m.from(ref, decl), caller)
		}
		return m.callerGoesOn(ref.Expr.Pos())
	})
}

// tieNestings makes each inner suite's family need the outer one's.
func (p *planner) tieNestings(families []*Family) {
	planned := map[*model.Suite]*Suite{}
	for _, f := range families {
		for _, s := range f.Suites {
			planned[s.Suite] = s
		}
	}
	for _, n := range p.nestings {
		inner, outer := planned[n.inner], planned[n.outer]
		if inner == nil || n.outer.Library == model.Parasuite {
			continue
		}
		needed := need{reason: n.reason}
		if outer != nil {
			needed.family = outer.family
		}
		if n.forParallel {
			needed.parallel = inner
		}
		inner.family.needs = append(inner.family.needs, needed)
	}
}
