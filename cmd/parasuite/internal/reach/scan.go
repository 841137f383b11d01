package reach

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A scanner fills in one [Func].
type scanner struct {
	*Index
	fn   *Func
	info *types.Info

	stack []ast.Node // the nodes around the current one
	modes []Mode     // of the nodes in stack, and of the current one
	ran   token.Pos  // the end of the last call of suite.Run or M.Run
}

func (ix *Index) scan(fn *Func) {
	if fn.scanned {
		return
	}
	fn.scanned = true
	s := &scanner{Index: ix, fn: fn, info: fn.pkg.Info, modes: []Mode{Deep}}
	if fn.isTest {
		s.modes[0] = 0
	}
	ast.PreorderStack(fn.node, nil, func(node ast.Node, stack []ast.Node) bool {
		if s.stack = stack; len(stack) > 0 {
			s.modes = append(s.modes[:len(stack)], s.modes[len(stack)-1]|s.modeOf(node))
		}
		return s.visit(node)
	})
}

// parent returns the node around the current one, or nil.
func (s *scanner) parent() ast.Node {
	if len(s.stack) == 0 {
		return nil
	}
	return s.stack[len(s.stack)-1]
}

// modeOf returns the modes that begin at node.
func (s *scanner) modeOf(node ast.Node) (mode Mode) {
	_, inVariable := s.fn.node.(*ast.ValueSpec)
	if _, ok := node.(*ast.FuncLit); ok && (inVariable || !s.fn.isTest) && !s.isCalled(node) {
		mode = Unsure
	}
	switch parent := s.parent().(type) {
	case *ast.IfStmt:
		if node == parent.Body || node == parent.Else {
			mode |= Conditional
		}
	case *ast.CaseClause, *ast.CommClause:
		mode |= Conditional
	}
	if s.fn.isTest && s.isLate(node) {
		mode |= Late
	}
	return mode
}

func (s *scanner) isLate(node ast.Node) bool {
	switch parent := s.parent().(type) {
	case *ast.DeferStmt:
		return true
	case *ast.CallExpr:
		if fn := model.Callee(s.info, parent); fn != nil && fn.Name() == "Cleanup" && node != parent.Fun {
			return true
		}
		if node == parent.Fun && slices.ContainsFunc(parent.Args, func(arg ast.Expr) bool { return model.Has(arg, s.runsTests) }) {
			return true
		}
	}
	return s.ran.IsValid() && node.Pos() >= s.ran
}

// isCalled reports whether the current node is the function of a call.
func (s *scanner) isCalled(node ast.Node) bool {
	for _, around := range slices.Backward(s.stack) {
		switch around := around.(type) {
		case *ast.CallExpr:
			return around.Fun == node
		case *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr, *ast.ParenExpr:
			node = around
		default:
			return false
		}
	}
	return true // It is the value of a package variable, which stands for it.
}

func (s *scanner) at(node ast.Node) site { return site{s.fn, node.Pos(), s.modes[len(s.stack)]} }

func (s *scanner) note(node ast.Node, d Deed) {
	d.site = s.at(node)
	s.fn.deeds = append(s.fn.deeds, &d)
}

// visit notes what node does, and reports whether its parts need a visit.
func (s *scanner) visit(node ast.Node) bool {
	if e, ok := node.(ast.Expr); ok {
		if fixture := s.fixtureAt(e); fixture != nil {
			s.fn.fixtures = append(s.fn.fixtures, fixture)
			return false
		}
		s.make(s.info.Types[e].Type, node)
		if kind := kindOfText(constantText(s.info, e)); kind != 0 && s.fn.isTest {
			s.note(e, Deed{Kind: kind})
		}
	}
	switch node := node.(type) {
	case *ast.Ident:
		s.ident(node)
	case *ast.SelectorExpr:
		s.field(node)
	case *ast.CallExpr:
		s.call(node)
	case *ast.CompositeLit:
		s.literal(node)
	case *ast.GoStmt:
		if s.fn.isTest {
			s.note(node, Deed{Kind: Background})
		}
	}
	return true
}

// fixtureAt returns e as a function, if it is the callback of a sync.Once or of a fixture.
func (s *scanner) fixtureAt(e ast.Expr) *Func {
	call, ok := s.parent().(*ast.CallExpr)
	if !ok || e == call.Fun || !runsOnce(model.Callee(s.info, call)) || !isFunction(s.info, e) {
		return nil
	}
	if s.funcs[e.Pos()] == nil {
		s.funcs[e.Pos()] = &Func{Name: s.fn.Name, node: e, pkg: s.fn.pkg, isTest: s.fn.isTest}
	}
	return s.funcs[e.Pos()]
}

// make notes that a value of type t may come into being at node, so that calls
// through interfaces may reach its methods.
func (s *scanner) make(t types.Type, node ast.Node) {
	named := model.Named(t)
	if named == nil || types.IsInterface(named) || !s.IsRead(named.Obj()) || slices.Contains(s.fn.made, named) {
		return
	}
	_, isStruct := named.Underlying().(*types.Struct)
	_, isLiteral := node.(*ast.CompositeLit)
	_, isDeclared := s.parent().(*ast.ValueSpec)
	call, isCall := node.(*ast.CallExpr)
	if !isStruct || isLiteral || isDeclared || isCall && model.Callee(s.info, call) == nil {
		s.fn.made = append(s.fn.made, named)
	}
}

func (s *scanner) ident(id *ast.Ident) {
	switch obj := s.info.Uses[id].(type) {
	case *types.Func:
		s.function(id, obj)
	case *types.Var:
		if obj.Kind() == types.PackageVar {
			s.global(id, obj)
		} else if !obj.IsField() && s.holdsState(obj.Type()) {
			s.usageOf(obj.Pos()).join(s.climb(id, true))
		}
	}
}

func (s *scanner) function(id *ast.Ident, fn *types.Func) {
	at := s.at(id)
	if !s.fn.isTest && !s.isCalled(id) {
		at.mode |= Unsure
	}
	if to := s.Func(fn); to != nil {
		s.fn.calls = append(s.fn.calls, call{at, to})
	} else if iface, ok := facts.RecvOf(fn).Underlying().(*types.Interface); ok {
		s.callThrough(at, iface, fn)
	}
}

func (s *scanner) callThrough(at site, iface *types.Interface, method *types.Func) {
	if !s.fn.isTest {
		at.mode |= Unsure
	}
	s.fn.dynamic = append(s.fn.dynamic, dynamicCall{at, iface, method})
}

// handOver takes another module to call any method of what it gets as type t.
func (s *scanner) handOver(node ast.Node, t types.Type) {
	if iface, ok := t.Underlying().(*types.Interface); ok && !facts.IsInert(t) {
		at := s.at(node)
		at.mode |= Unsure
		for method := range iface.Methods() {
			s.callThrough(at, iface, method)
		}
	}
}

func (s *scanner) global(id *ast.Ident, v *types.Var) {
	u, name := s.climb(id, false), v.Name()
	switch value := s.Func(v); {
	case !s.IsRead(v):
		if isDefaultClient(v) {
			s.note(id, Deed{Kind: UseDefaultClient})
		}
		if name = v.Pkg().Name() + "." + name; u.access < Changed || u.access == Changed && isStream(v) {
			return
		}
	case value == nil:
	case value.atStart:
		s.fn.fixtures = append(s.fn.fixtures, value)
	case u.access < Changed: // The variable stands for a function.
		s.fn.calls, u = append(s.fn.calls, call{s.at(id), value}), usage{}
	}
	s.note(id, Deed{Kind: UseGlobal, Target: Target{name, v.Pos()}, Var: v, usage: &u})
}

// field notes the use of a suite's field, or of one of G, that e makes.
func (s *scanner) field(e *ast.SelectorExpr) {
	sel := s.info.Selections[e]
	if sel == nil || !s.isSuite(sel.Recv()) && !s.isLibraryCall(e.X, "G") {
		return
	}
	path := model.FieldPath(sel)
	i := slices.IndexFunc(path, func(f *types.Var) bool { return !f.Embedded() || !s.isSuite(f.Type()) })
	if i < 0 || model.LibraryOf(path[i]) != "" {
		return
	}
	u := s.climbField(e, i < len(path)-1)
	whole := s.isLibraryCall(e.X, "G", "Parent")
	s.note(e, Deed{Kind: UseField, Target: Target{path[i].Name(), path[i].Pos()}, Var: path[i], Whole: whole, usage: &u})
}

func (s *scanner) isLibraryCall(e ast.Expr, names ...string) bool {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	return ok && facts.IsFunc(model.Callee(s.info, call), string(model.Parasuite), names...)
}

// literal notes the fields that a suite's literal sets, and what goes to another module in one of its structs.
func (s *scanner) literal(lit *ast.CompositeLit) {
	t := s.info.TypeOf(lit)
	fields, named := model.Fields(t), model.Named(t)
	if named == nil || len(fields) == 0 {
		return
	}
	for i, elt := range lit.Elts {
		field := fields[i]
		if kv, ok := elt.(*ast.KeyValueExpr); ok {
			field = s.info.Uses[kv.Key.(*ast.Ident)].(*types.Var)
		}
		if s.isSuite(t) {
			s.note(elt, Deed{Kind: UseField, Target: Target{field.Name(), field.Pos()}, Var: field, Access: Assigned})
		} else if !s.IsRead(named.Obj()) {
			s.handOver(elt, field.Type())
		}
	}
}

func (s *scanner) call(e *ast.CallExpr) {
	fn := model.Callee(s.info, e)
	if fn == nil || s.Func(fn) != nil {
		return
	}
	if _, selects := s.parent().(*ast.SelectorExpr); !selects && s.isLibraryCall(e, "G") {
		u := s.climb(e, false)
		s.note(e, Deed{Kind: UseField, Target: Target{Name: "G"}, Whole: true, usage: &u})
	}
	if !model.IsAssertion(fn) && model.LibraryOf(fn) == "" {
		for param := range fn.Signature().Params().Variables() {
			s.handOver(e, param.Type())
		}
	}
	if _, known := s.kinds[fn]; !known {
		s.kinds[fn] = namedKinds(fn)
	}
	for _, d := range (foreignCall{e, fn, outliner{s.facts, s.fn}}).deeds(s.kinds[fn]) {
		s.note(e, d)
	}
	if entry := s.entries[e]; entry != nil {
		s.runSuite(entry)
	}
	if s.runsTests(e) {
		s.ran = e.End()
	}
}

// runsTests reports whether e is a call of suite.Run or M.Run.
func (s *scanner) runsTests(e *ast.CallExpr) bool {
	fn := model.Callee(s.info, e)
	return s.entries[e] != nil || fn != nil && fn.Name() == "Run" && fn.FullName() == "(*testing.M).Run"
}

// runSuite notes the hooks and tests that e runs.
func (s *scanner) runSuite(e *model.Entry) {
	s.note(e.Call, Deed{Kind: RunSuite})
	if e.Suite == nil {
		return
	}
	for _, m := range s.prog.Methods(e.Suite) {
		if to := s.Func(m.Obj); to != nil && model.IsCalledByRun(to.Name) {
			at := s.at(e.Call)
			if at.mode = at.mode&^Late | Nested; model.HookNamed(to.Name).Teardown {
				at.mode |= Late
			}
			s.fn.calls = append(s.fn.calls, call{at, to})
		}
	}
}
