package plan

import (
	"go/ast"
	"go/types"
	"slices"
	"sync"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// sharedWithTeardown returns a variable that e has in common with the teardown
// hooks of l, if the order of the two could matter, and the name of the hook.
// Where both name the variable, matters decides that.
func (p *planner) sharedWithTeardown(l *level, e *model.Event, matters func(*model.Event) bool) (v *types.Var, hook string) {
	uses := p.facts.PackageUses(e)
	for _, later := range l.teardown {
		switch {
		case e.Var != nil && later.Var == e.Var && matters(later):
			v = e.Var
		case isAccess(later) && l.pointers.lead(e, later):
			v = later.Var
		case isAccess(e) && l.pointers.lead(later, e):
			v = e.Var
		default:
			v = p.conflict(uses, later)
		}
		if v != nil {
			return v, later.Scope.Body().Name
		}
	}
	return nil, ""
}

// conflict returns the first package variable that e has in common with uses,
// a result of PackageUses, and that either changes.
func (p *planner) conflict(uses map[*types.Var]bool, e *model.Event) (first *types.Var) {
	if len(uses) == 0 {
		return nil
	}
	for v, changes := range p.facts.PackageUses(e) {
		if changed, used := uses[v]; used && (changed || changes) && (first == nil || v.Name() < first.Name()) {
			first = v
		}
	}
	return first
}

// A processState is a part of the process that a method of T sets for one test.
type processState struct {
	method        string
	setByT        facts.MethodsOfT
	changes, uses *facts.Goal // other functions
}

var processStates = []processState{
	{
		method: "Setenv", setByT: facts.Setenv,
		changes: facts.FuncGoal(facts.ChangesProcess),
		uses:    facts.FuncGoal(func(fn *types.Func) bool { return facts.ReadsProcess(fn) || facts.ChangesProcess(fn) }),
	},
	{
		method: "Chdir", setByT: facts.Chdir,
		changes: facts.FuncGoal(func(fn *types.Func) bool { return facts.IsFunc(fn, "os", "Chdir") }),
		uses:    facts.FuncGoal(facts.UsesDirectory),
	},
}

// noticesChange reports whether e may change the environment or the working
// directory, and other may depend on that.
func (p *planner) noticesChange(other, e *model.Event) bool {
	return slices.ContainsFunc(processStates, func(state processState) bool {
		changed := p.facts.CallsT(e, state.setByT) || p.facts.Reaches(e.Callee, state.changes)
		return changed && p.facts.Reaches(other.Callee, state.uses)
	})
}

// fieldPointers has, for each field, what may hold a pointer to it or a closure
// that uses it. Each is worked out when it is first needed.
type fieldPointers map[*types.Var]func() *facts.Flow

func (p *planner) fieldPointers(s *Suite) fieldPointers {
	pointers := fieldPointers{}
	for _, f := range flows(p.events(s)) {
		pointers[f.field] = sync.OnceValue(func() *facts.Flow {
			return p.facts.PointerFlow(f.lastingNodes(model.SuiteLevel), model.Functions(p.events(s)))
		})
	}
	return pointers
}

// lead reports whether e, or the function that it enters, may use the field of
// access under another name.
func (f fieldPointers) lead(e, access *model.Event) bool {
	pointers := f[access.Var]()
	if e.Op != model.Enter || e.Scope.Func == nil {
		return e.Var != nil && e.Var != access.Var && pointers.Holds(e.Var)
	}
	return model.Has(e.Scope.Func, func(id *ast.Ident) bool {
		v := facts.Variable(e.Scope.Pkg.Info, id)
		return v != nil && !v.IsField() && v.Pos() < e.Scope.Func.Pos() && pointers.Holds(v)
	})
}
