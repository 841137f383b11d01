package reach

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A usage is what some code does with a value: what it does itself, and which
// local variables and parameters it gives the value to.
type usage struct {
	access   Access
	flows    []flow
	passed   bool // see [Deed.Passed]
	resolved bool // access covers the flows
}

// A flow names a local variable or a parameter.
type flow struct {
	in       *Func
	declared token.Pos
}

func (u *usage) join(other usage) {
	u.access, u.flows = max(u.access, other.access), append(u.flows, other.flows...)
}

func (ix *Index) usageOf(declared token.Pos) *usage {
	if ix.usages[declared] == nil {
		ix.usages[declared] = new(usage)
	}
	return ix.usages[declared]
}

// resolve returns the strongest access of u and of all that it flows to.
func (ix *Index) resolve(u *usage) Access {
	access := u.access
	for _, f := range u.flows {
		access = max(access, ix.resolveFlow(f))
	}
	return access
}

// resolveFlow keeps only its own answer. One for a variable on the way could be
// too weak, if that lies in a cycle.
func (ix *Index) resolveFlow(f flow) Access {
	ix.scan(f.in)
	root := ix.usageOf(f.declared)
	seen := map[*usage]bool{root: true}
	for queue := []*usage{root}; len(queue) > 0 && root.access < Changed; queue = queue[1:] {
		u := queue[0]
		if root.access = max(root.access, u.access); u.resolved {
			continue
		}
		for _, f := range u.flows {
			ix.scan(f.in)
			if next := ix.usageOf(f.declared); !seen[next] {
				queue, seen[next] = append(queue, next), true
			}
		}
	}
	root.resolved = true
	return root.access
}

// A climber works out the usage of one mention of a variable. It goes up the
// syntax tree through all that selects a part of the variable, as in v.f[i], and
// then looks at what is done with that part.
type climber struct {
	*scanner
	e     ast.Expr
	above []ast.Node // the nodes around e

	local   bool // the variable is a local one, so its own memory is not shared
	part    bool // e is a part of the variable, and not the whole
	beyond  bool // e lies behind a pointer, a map or a slice of the variable
	address bool // e is the address of such a part
}

// climb returns the usage of e, which is the current node.
func (s *scanner) climb(e ast.Expr, local bool) usage {
	return (&climber{scanner: s, e: e, above: s.stack, local: local}).climb()
}

// climbField is climb for a selection from a suite. If it is promoted, the
// suite's own field is one that e leaves out.
func (s *scanner) climbField(e *ast.SelectorExpr, promoted bool) usage {
	c := &climber{scanner: s, e: e, above: s.stack, part: promoted}
	if sel := s.info.Selections[e]; sel.Kind() == types.MethodVal {
		path := model.FieldPath(sel)
		return c.method(sel.Obj().(*types.Func), path[len(path)-1].Type())
	}
	return c.climb()
}

func (c *climber) climb() usage {
	for len(c.above) > 0 {
		parent := c.above[len(c.above)-1]
		if sel, ok := parent.(*ast.SelectorExpr); ok && c.info.Selections[sel] != nil && c.info.Selections[sel].Kind() == types.MethodVal {
			c.beyond = c.beyond || c.info.Selections[sel].Indirect()
			return c.method(c.info.Selections[sel].Obj().(*types.Func), c.info.TypeOf(c.e))
		}
		if !c.enter(parent) {
			return c.consume(parent)
		}
		c.e, c.above = parent.(ast.Expr), c.above[:len(c.above)-1]
	}
	return c.handed()
}

// enter reports whether parent is the same value as e, a part of it, or its address.
func (c *climber) enter(parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.ParenExpr, *ast.TypeAssertExpr:
	case *ast.SelectorExpr:
		if sel := c.info.Selections[parent]; sel != nil {
			c.part, c.beyond, c.address = true, c.beyond || sel.Indirect(), false
		}
	case *ast.StarExpr:
		c.part, c.beyond, c.address = true, true, false
	case *ast.IndexExpr:
		if parent.X != c.e {
			return false
		}
		_, isArray := c.info.TypeOf(c.e).Underlying().(*types.Array)
		c.part, c.beyond = true, c.beyond || !isArray
	case *ast.SliceExpr:
		return parent.X == c.e
	case *ast.UnaryExpr:
		c.address = parent.Op == token.AND
		return c.address
	case *ast.CallExpr:
		return c.info.Types[parent.Fun].IsType()
	default:
		return false
	}
	return true
}

// isShared reports whether e lies in memory that other code may see.
func (c *climber) isShared() bool { return !c.local || c.beyond }

// carries reports whether a copy of e leads to state that other code may see.
func (c *climber) carries() bool {
	t := c.info.TypeOf(c.e)
	if ptr, ok := t.(*types.Pointer); ok && c.address && !c.isShared() {
		t = ptr.Elem()
	}
	return c.holdsState(t)
}

func (c *climber) handed() usage {
	if c.carries() {
		return usage{access: Handed}
	}
	return usage{}
}

func (c *climber) written(access Access) usage {
	if !c.isShared() {
		return usage{}
	} else if c.part {
		return usage{access: Changed}
	}
	return usage{access: access}
}

func (c *climber) consume(parent ast.Node) usage {
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		return c.assignment(parent)
	case *ast.ValueSpec:
		return givenTo(c, targetsOf(c.e, parent.Names, parent.Values))
	case *ast.IncDecStmt:
		return c.written(Changed)
	case *ast.RangeStmt:
		return c.ranged(parent)
	case *ast.SendStmt:
		if parent.Chan == c.e {
			return usage{access: Changed}
		}
	case *ast.UnaryExpr:
		if parent.Op == token.ARROW {
			return usage{access: Changed}
		}
	case *ast.CallExpr:
		u := c.argument(parent)
		callee := model.Callee(c.info, parent)
		u.passed = callee != nil && (c.Func(callee) == nil || !c.Func(callee).isTest)
		return u
	case *ast.CompositeLit, *ast.KeyValueExpr:
		return usage{access: c.handed().access, passed: true}
	case *ast.BinaryExpr, *ast.ExprStmt, *ast.SwitchStmt, *ast.CaseClause, *ast.IndexExpr:
		return usage{}
	}
	return c.handed()
}

func (c *climber) assignment(stmt *ast.AssignStmt) usage {
	if !slices.Contains(stmt.Lhs, c.e) {
		return givenTo(c, targetsOf(c.e, stmt.Lhs, stmt.Rhs))
	}
	text := types.ExprString(c.e)
	usesOldValue := slices.ContainsFunc(stmt.Rhs, func(value ast.Expr) bool {
		return !c.local && model.Has(value, func(e ast.Expr) bool { return e.End()-e.Pos() == c.e.End()-c.e.Pos() && types.ExprString(e) == text })
	})
	if stmt.Tok != token.ASSIGN || usesOldValue {
		return c.written(Changed)
	}
	return c.written(Assigned)
}

// targetsOf returns the targets that get value, which is one of values.
func targetsOf[E ast.Expr](value ast.Expr, targets []E, values []ast.Expr) []E {
	if i := slices.Index(values, value); i >= 0 && len(targets) == len(values) {
		return targets[i : i+1]
	}
	return targets
}

// givenTo returns the usage of assigning e, or parts of it, to targets.
func givenTo[E ast.Expr](c *climber, targets []E) (u usage) {
	if !c.carries() {
		return u
	}
	for _, target := range targets {
		id, ok := ast.Expr(target).(*ast.Ident)
		switch v, _ := c.info.ObjectOf(id).(*types.Var); {
		case !ok || v != nil && v.Kind() != types.LocalVar:
			u.access = Handed
		case v != nil:
			u.flows = append(u.flows, flow{c.fn, v.Pos()})
		default: // The variables of a type switch all have the position of its name.
			u.flows = append(u.flows, flow{c.fn, id.Pos()})
		}
	}
	return u
}

func (c *climber) ranged(stmt *ast.RangeStmt) usage {
	if stmt.X != c.e {
		return c.written(Assigned)
	}
	switch c.info.TypeOf(c.e).Underlying().(type) {
	case *types.Chan:
		return usage{access: Changed}
	case *types.Signature:
		return usage{access: Handed}
	}
	return givenTo(c, slices.DeleteFunc([]ast.Expr{stmt.Key, stmt.Value}, func(e ast.Expr) bool { return e == nil }))
}

func (c *climber) argument(call *ast.CallExpr) usage {
	i := slices.Index(call.Args, c.e)
	switch callee := typeutil.Callee(c.info, call).(type) {
	case *types.Builtin:
		if i == 0 && slices.Contains([]string{"clear", "close", "copy", "delete"}, callee.Name()) {
			return usage{access: Changed}
		} else if callee.Name() == "len" || callee.Name() == "cap" {
			return usage{}
		}
	case *types.Func:
		params := callee.Origin().Signature().Params()
		switch to := c.Func(callee); {
		case i < 0 || params.Len() == 0 || c.isMethodExpr(call.Fun):
		case to != nil && c.carries():
			return usage{flows: []flow{{to, params.At(min(i, params.Len()-1)).Pos()}}}
		case to == nil && changesArgument(callee, i) && (c.carries() || !c.local && changesFile(callee)):
			return usage{access: Changed}
		case onlyReadsArguments(callee):
			return usage{}
		}
	}
	return c.handed()
}

func (c *climber) isMethodExpr(e ast.Expr) bool {
	sel, ok := e.(*ast.SelectorExpr)
	return ok && c.info.Selections[sel] != nil && c.info.Selections[sel].Kind() == types.MethodExpr
}

// method returns the usage of selecting fn from a value of type t.
func (c *climber) method(fn *types.Func, t types.Type) usage {
	recv := facts.RecvOf(fn)
	_, wantsPointer := recv.(*types.Pointer)
	borrows := wantsPointer && !model.IsReference(t) && c.isShared()
	switch to := c.Func(fn); {
	case facts.IsInert(recv) || !borrows && !c.holdsState(t):
		return usage{}
	case facts.IsMock(t):
		return usage{access: Changed}
	case to != nil:
		return usage{flows: []flow{{to, fn.Origin().Signature().Recv().Pos()}}}
	case facts.ChangesReceiver(fn):
		return usage{access: Changed}
	case types.IsInterface(recv) || borrows && !onlyReads(fn) || model.LibraryOf(fn) != "" || c.returnsState(fn):
		return usage{access: Handed}
	}
	return usage{access: Asked}
}

// returnsState reports whether fn, of another module, may give back a value that was put in its care.
func (c *climber) returnsState(fn *types.Func) bool {
	return slices.ContainsFunc(slices.Collect(fn.Signature().Results().Variables()), func(v *types.Var) bool {
		named := model.Named(v.Type())
		return c.holdsState(v.Type()) && (named == nil || c.IsRead(named.Obj()))
	})
}
