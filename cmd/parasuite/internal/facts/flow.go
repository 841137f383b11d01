package facts

import (
	"go/ast"
	"go/types"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A Flow is the expressions and variables that some values may get into. It
// takes no account of order, and treats a field as one variable across all
// instances. So it has no use for go/ssa, whose strength is that order.
//
// Values flow forwards, from an expression to what it is assigned to. But once a
// value is stored in an object, the object's older names hold it too. After
//
//	svc := s.shared
//	svc.config = value
//
// svc is altered, and that flows backwards to s.shared.
type Flow struct {
	prog  *model.Program
	fits  func(types.Type) bool  // a variable of the type could hold such a value
	keeps func(*types.Func) bool // the method may keep one in its receiver
	deep  bool                   // it goes into any function that is given a value
	// wide says that the values stand for an effect, such as being closed, that
	// extends to all that belongs with an altered object: whatever one of its fields
	// is ever given, the other results of the call that made it, what a closure uses.
	wide bool

	nodes   map[ast.Node]bool
	vars    map[*types.Var]bool
	altered map[*types.Var]bool
	results map[ast.Node]bool // the calls whose results are altered, and the altered function values

	settled int // its size when all had last been followed
	scopes  []*model.Scope
	calls   map[[2]ast.Node]bool // the Func and Site of each of scopes
}

func (x *Facts) newFlow(fits func(types.Type) bool, keeps func(*types.Func) bool) *Flow {
	return &Flow{
		prog: x.prog, fits: fits, keeps: keeps, nodes: map[ast.Node]bool{}, vars: map[*types.Var]bool{},
		altered: map[*types.Var]bool{}, results: map[ast.Node]bool{}, calls: map[[2]ast.Node]bool{},
	}
}

// Holds reports whether v may hold one of the values.
func (f *Flow) Holds(v *types.Var) bool { return f.vars[f.prog.Var(v)] }

// Alters reports whether one of the values may be stored in what v refers to.
func (f *Flow) Alters(v *types.Var) bool { return f.altered[f.prog.Var(v)] }

// Carries reports whether code, which may be nil, uses something that may hold one
// of the values.
func (f *Flow) Carries(info *types.Info, code ast.Node) bool {
	return code != nil && model.Has(code, func(node ast.Node) bool { return f.nodes[node] || f.vars[f.variable(info, node)] })
}

// passes is like Carries, but requires that the type of e fits.
func (f *Flow) passes(info *types.Info, e ast.Expr) bool {
	return e != nil && info.TypeOf(e) != nil && f.fits(info.TypeOf(e)) && f.Carries(info, e)
}

// mark adds the variables that are named within a node.
func (f *Flow) mark(info *types.Info, within ast.Node) {
	for id := range model.All[*ast.Ident](within) {
		f.add(f.variable(info, id), false)
	}
}

// alter adds the variables that are named within a node, and the results of the
// calls there, together with all other names for the same objects.
func (f *Flow) alter(info *types.Info, within ast.Node) {
	for node := range ast.Preorder(within) {
		f.add(f.variable(info, node), true)
		if _, isCall := node.(*ast.CallExpr); isCall {
			f.results[node] = true
		}
	}
}

// add adds v, unless it is nil or does not fit.
func (f *Flow) add(v *types.Var, altered bool) {
	if v == nil || f.isMachinery(v.Type()) || !f.fits(v.Type()) {
		return
	}
	if f.vars[v] = true; altered && model.IsReference(v.Type()) {
		f.altered[v] = true
	}
}

func (f *Flow) variable(info *types.Info, node ast.Node) *types.Var {
	if v := Variable(info, node); v != nil {
		return f.prog.Var(v)
	}
	return nil
}

// isMachinery reports whether t belongs to the test, and not to what it tests.
func (f *Flow) isMachinery(t types.Type) bool {
	return f.prog.SuiteOf(t) != nil || model.CoreLibrary(t) != "" || model.IsNamed(t, "testing", "T", "TB")
}
