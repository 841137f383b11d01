package facts

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// These match SQL, in which … stands for text that is not constant.
var (
	emptiesTable = regexp.MustCompile(`(?i)^\s*(truncate\s+\S*\s*($|[,;]|cascade|continue|restart|restrict)|` +
		`(truncate\s+(table|only)|delete\s+from|drop\s+(table|schema|database))\b)`)
	writesRows  = regexp.MustCompile(`(?i)^\s*(insert|update|delete)\b`)
	picksRows   = regexp.MustCompile(`(?i)\bwhere\b`)
	makesSchema = regexp.MustCompile(`(?i)^\s*(create|drop)\s+(schema|database)\b[^;]*;?\s*$`)
)

// noteText notes a constant that is SQL which removes rows. It may be
// in a list, far from the call that runs it.
func (r *reader) noteText(e ast.Expr) {
	text, ok := constantString(r.info, e)
	if !ok || r.mode&private != 0 || !emptiesTable.MatchString(text) {
		return
	}
	kind := EmptyTable
	if picksRows.MatchString(text) {
		kind = DeleteRows
	}
	r.in.effects = append(r.in.effects, &Effect{Kind: kind, site: r.at(e)})
}

// modeOfSQL is private for a call whose SQL touches only what belongs to one
// test: it runs in a transaction, or names something after the test or at random.
func (r *reader) modeOfSQL(call *ast.CallExpr, t target) mode {
	if !isExec(t.fn) {
		return 0
	}
	if isTransaction(t.recvType) || slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return r.isOwnName(r.in.pkg, arg) }) {
		return private
	}
	return 0
}

// makesOwnSchema reports whether node is a call whose SQL creates or drops a
// schema or database that is named after the test or at random.
func (r *reader) makesOwnSchema(node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return false
	}
	i := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return hasKind[*types.Basic](r.info.TypeOf(arg)) })
	return i >= 0 && makesSchema.MatchString(r.outline(call.Args[i], 0)) && r.isOwnName(r.in.pkg, call.Args[i])
}

// queriesToWrite reports whether node is a query such as INSERT … RETURNING.
func (r *reader) queriesToWrite(node ast.Node, fn *types.Func) bool {
	call, ok := node.(*ast.CallExpr)
	return ok && isQuery(fn) && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return writesRows.MatchString(r.outline(arg, 0)) })
}

// openedDatabase returns a holder for the result of node, if that opens a database
// which may be the same for all tests. Each has its own handle, but the same tables.
func (r *reader) openedDatabase(node ast.Node, fn *types.Func) *Holder {
	call, ok := node.(*ast.CallExpr)
	results := fn.Signature().Results()
	if !ok || fn.Signature().Recv() != nil || !usesDatabase(fn) || results.Len() == 0 || !isDatabase(results.At(0).Type()) {
		return nil
	}
	if hasConstant(r.info, call, isInMemory) || (&nameSearch{r.Facts, map[token.Pos]bool{}}).in(r.in.pkg, call) {
		return nil
	}
	h := r.holder(holderKey{role: lastingRole, index: -3}, results.At(0).Type())
	h.Name, h.opened = "a database", true
	r.use(node, h)
	return h
}

// outline returns the constant parts of the string e, after following depth variables.
func (r *reader) outline(e ast.Expr, depth int) string {
	if text, ok := constantString(r.info, e); ok {
		return text
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		return r.outline(e.X, depth) + r.outline(e.Y, depth)
	case *ast.CallExpr:
		if IsFunc(model.Callee(r.info, e), "fmt", "Sprintf") {
			return r.outline(e.Args[0], depth)
		}
	case *ast.Ident:
		if v := lastVar(r.info, e); v != nil && depth == 0 && len(r.Assignments(r.in.pkg, v)) == 1 {
			return r.outline(r.Assignments(r.in.pkg, v)[0].Value, depth+1)
		}
	}
	return "…"
}

// isOwnName reports whether the string e is sure to differ from test to test.
func (x *Facts) isOwnName(pkg *model.Package, e ast.Expr) bool {
	return hasKind[*types.Basic](pkg.Info.TypeOf(e)) && (&nameSearch{x, map[token.Pos]bool{}}).in(pkg, e)
}

// A nameSearch looks for the name of a test, or a random value, among all that
// goes into an expression.
type nameSearch struct {
	*Facts
	answers map[token.Pos]bool // for variables and functions
}

func (s *nameSearch) in(pkg *model.Package, code ast.Node) bool {
	for node := range ast.Preorder(code) {
		if id, ok := node.(*ast.Ident); ok && pkg.Info.Uses[id] != nil && s.inObject(pkg, pkg.Info.Uses[id]) {
			return true
		}
	}
	return false
}

func (s *nameSearch) inObject(pkg *model.Package, obj types.Object) bool {
	if answer, known := s.answers[obj.Pos()]; known {
		return answer
	}
	s.answers[obj.Pos()] = false // For a cycle.
	switch obj := obj.(type) {
	case *types.Func:
		src := s.prog.Func(obj)
		s.answers[obj.Pos()] = givesOwnName(obj) || src != nil && obj.Signature().Results().Len() > 0 && s.in(src.Pkg, src.Decl.Body)
	case *types.Var:
		s.answers[obj.Pos()] = !isGlobal(obj) && !s.isSuite(obj.Type()) && (s.inAssignments(pkg, obj) || s.inArguments(pkg, obj))
	}
	return s.answers[obj.Pos()]
}

// inAssignments requires every value of v to have such a name, and to be made for one test.
func (s *nameSearch) inAssignments(pkg *model.Package, v *types.Var) bool {
	values := slices.DeleteFunc(slices.Clone(s.Assignments(pkg, v)), func(a Assignment) bool { return a.Value == nil })
	return len(values) > 0 && !slices.ContainsFunc(values, func(a Assignment) bool {
		return !s.in(pkg, a.Value) || v.IsField() && s.runsOnce(pkg, a.Decl, map[ast.Decl]bool{})
	})
}

// inArguments requires every call to pass such a name for v, if that is a parameter.
func (s *nameSearch) inArguments(pkg *model.Package, v *types.Var) bool {
	if v.Kind() != types.ParamVar || !s.isLoaded(v) || s.loaded[v.Pkg().Path()] != pkg {
		return false
	}
	decl, _ := declOf(pkg, v.Pos()).(*ast.FuncDecl)
	if decl == nil {
		return false
	}
	i := slices.Index(slices.Collect(pkg.Info.TypeOf(decl.Name).(*types.Signature).Params().Variables()), v)
	if decl.Name.Name == "BeforeTest" || decl.Name.Name == "AfterTest" {
		return i == 1
	}
	refs := s.prog.References(&model.Func{Decl: decl, Pkg: pkg})
	return i >= 0 && len(refs) > 0 && !slices.ContainsFunc(refs, func(ref model.Mention) bool {
		return ref.Call() == nil || i >= len(ref.Call().Args) || !s.in(ref.Pkg, ref.Call().Args[i])
	})
}

// runsOnce reports whether decl may run for a whole suite, and not for each test.
func (x *Facts) runsOnce(pkg *model.Package, decl ast.Decl, seen map[ast.Decl]bool) bool {
	fn, ok := decl.(*ast.FuncDecl)
	if !ok || fn.Name.Name == "SetupSuite" || fn.Recv == nil && model.IsTestName(fn.Name.Name) {
		return true
	}
	seen[decl] = true
	return slices.ContainsFunc(x.prog.References(&model.Func{Decl: fn, Pkg: pkg}), func(ref model.Mention) bool {
		return !seen[ref.Decl()] && x.runsOnce(ref.Pkg, ref.Decl(), seen)
	})
}

// declOf returns the top-level declaration of pkg that holds pos.
func declOf(pkg *model.Package, pos token.Pos) ast.Decl {
	decls := fileOf(pkg, pos).Decls
	i, _ := slices.BinarySearchFunc(decls, pos, func(d ast.Decl, pos token.Pos) int { return int(d.End() - pos) })
	return decls[i]
}
