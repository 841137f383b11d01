package facts

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A Body is the summary of a function, a function literal or the initializer of
// a package variable. A method of an interface has one too, with no code.
type Body struct {
	Name string // of the declaration that it is or is in

	bodyKey
	fn     *types.Func // nil for a literal or an initializer
	iface  *types.Interface
	node   ast.Node
	pkg    *model.Package
	parent *Body // the code around a literal
	state  progress
	isTest bool // it is part of the tests, and not of the code under test

	calls    []callTo
	effects  []*Effect
	made     []*types.Named // the types of the values that it makes
	values   []funcValue    // the functions that it uses as values
	handed   []handed
	grown    []types.Type // the slices that it may leave with spare capacity
	uses     []*Holder    // the package variables, and the parts of the process
	captured []*Holder    // the variables that a literal has from the code around it
	writesTo []int        // the parameters that are paths which it writes to
	returns  []bool       // for each argument, whether a result may lead to the same memory
}

type bodyKey struct {
	pos     token.Pos
	through string // for a method of an interface, the interface that it is called through
}

type progress int

const (
	unread progress = iota
	beingRead
	summarised
)

// A mode says when a call or an effect happens. With no bit set, it may happen
// whenever its body runs.
type mode int

const (
	late     mode = 1 << iota // in a defer or a cleanup
	once                      // under a sync.Once
	optional                  // only if a flag is given
	spawned                   // in a go statement
	kept                      // whenever the code that is given the function likes
	atOnce                    // before the code that is given the function returns
	private                   // on data that only the running test has
	inner                     // as a hook or test of a suite that the body runs
)

// A callTo is a call, or a mention of a function that may then be called.
type callTo struct {
	to   *Body
	pos  token.Pos
	mode mode
}

// A funcValue is a function that may be kept in a variable and called later.
type funcValue struct {
	body *Body
	sig  types.Type
	recv types.Type // for a method value
	once bool       // it runs once, and all callers get the same results
}

// Body returns the body of fn, which is nil if the program lacks its source.
func (x *Facts) Body(fn *types.Func) *Body {
	src := x.prog.Func(fn)
	if src == nil || model.LibraryOf(fn) != "" {
		return nil
	}
	key := bodyKey{pos: fn.Pos()}
	if x.bodies[key] == nil {
		fn = src.Pkg.Info.Defs[src.Decl.Name].(*types.Func)
		x.bodies[key] = &Body{Name: fn.Name(), bodyKey: key, fn: fn, node: src.Decl, pkg: src.Pkg, isTest: x.isTestCode(src, fn)}
	}
	return x.bodies[key]
}

// abstract returns the body that stands for all calls of method through the interface t.
func (x *Facts) abstract(method *types.Func, t types.Type) *Body {
	key := bodyKey{method.Pos(), spellPart(t) + "." + method.Name()}
	if x.bodies[key] == nil {
		x.bodies[key] = &Body{Name: method.Name(), bodyKey: key, fn: method, iface: t.Underlying().(*types.Interface), state: summarised}
	}
	return x.bodies[key]
}

// isTestCode reports whether fn is given a T or a suite, or stands beside a function that is.
func (x *Facts) isTestCode(src *model.Func, fn *types.Func) bool {
	file := fileOf(src.Pkg, fn.Pos())
	if _, known := x.testFiles[file]; !known {
		x.testFiles[file] = slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
			return spec.Path.Value == `"testing"` || strings.Contains(spec.Path.Value, "/testify/") || strings.Contains(spec.Path.Value, string(model.Parasuite))
		})
	}
	recv := fn.Signature().Recv()
	return x.testFiles[file] || recv != nil && x.isSuite(recv.Type())
}

func fileOf(pkg *model.Package, pos token.Pos) *ast.File {
	return pkg.Files[slices.IndexFunc(pkg.Files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd })]
}

// summarise fills in b, unless that has been done or begun.
func (x *Facts) summarise(b *Body) {
	if b.state != unread {
		return
	}
	b.state = beingRead
	r := &reader{Facts: x, in: b, info: b.pkg.Info}
	switch node := b.node.(type) {
	case *ast.FuncDecl:
		r.function(node)
	case *ast.ValueSpec:
		r.initialize(node)
	}
	b.state = summarised
}

// A reader summarises one body.
type reader struct {
	*Facts
	in   *Body
	info *types.Info
	mode mode
}

func (r *reader) function(decl *ast.FuncDecl) {
	sig := r.in.fn.Signature()
	params := append([]*types.Var{sig.Recv()}, slices.Collect(sig.Params().Variables())...)
	for i, param := range params {
		if param != nil && r.refers(param.Type()) {
			r.flow(r.Variable(param), r.argument(r.in, i))
		}
	}
	if recv := sig.Recv(); recv != nil && !r.isSuite(recv.Type()) && isMock(recv.Type()) {
		r.write(decl.Name, recv.Type(), r.argument(r.in, 0))
	}
	r.code(decl.Body, sig)
	for i := range params {
		r.in.returns = append(r.in.returns, r.isReturned(r.argument(r.in, i)))
	}
}

// code reads the statements of a function whose type is sig.
func (r *reader) code(block *ast.BlockStmt, sig *types.Signature) {
	for v := range sig.Results().Variables() {
		if v.Name() != "" && r.refers(v.Type()) {
			r.flow(r.results(), r.Variable(v))
		}
	}
	r.stmt(block)
}

// results returns the holder of what the body returns.
func (r *reader) results() *Holder {
	if lit, ok := r.in.node.(*ast.FuncLit); ok {
		return r.passed(r.info.TypeOf(lit), 0)
	}
	return r.result(r.in)
}

// isReturned reports whether arg gets to the body's result by way of local variables.
func (r *reader) isReturned(arg *Holder) bool {
	queue, seen := []*Holder{arg}, map[*Holder]bool{}
	for i := 0; i < len(queue); i++ {
		for _, f := range queue[i].flows {
			if f.to == r.result(r.in) {
				return true
			}
			if f.to.role == localRole && !seen[f.to] {
				queue, seen[f.to] = append(queue, f.to), true
			}
		}
	}
	return false
}

func (r *reader) at(node ast.Node) site { return site{r.in, node.Pos(), r.mode} }

// with calls read for code that runs in the given mode.
func (r *reader) with(m mode, read func()) {
	outer := r.mode
	r.mode |= m
	read()
	r.mode = outer
}

func (r *reader) flow(to *Holder, from ...*Holder) {
	for _, h := range from {
		if f := (flowTo{to, r.in}); h != to && (len(h.flows) == 0 || h.flows[len(h.flows)-1] != f) {
			h.flows = append(h.flows, f)
		}
	}
}

// write notes that node changes an object of type t, which one of the holders leads to.
func (r *reader) write(node ast.Node, t types.Type, through ...*Holder) {
	r.writeAs(&Effect{Kind: Change, site: r.at(node), object: t}, through)
}

func (r *reader) writeAs(e *Effect, through []*Holder) {
	for _, h := range through {
		h.writes = append(h.writes, e)
	}
}

// use notes that the body depends on h.
func (r *reader) use(node ast.Node, h *Holder) {
	if len(h.users) > 0 && h.users[len(h.users)-1].in == r.in {
		return
	}
	h.users = append(h.users, r.at(node))
	if h.variable == nil || h.IsPackageVar() {
		r.in.uses = append(r.in.uses, h)
	}
}

// make notes that a value of type t exists, whose methods may be called through interfaces.
func (r *reader) make(t types.Type) {
	if tuple, ok := t.(*types.Tuple); ok {
		for v := range tuple.Variables() {
			r.make(v.Type())
		}
	} else if named := model.Named(t); named != nil && !isInert(t) && !r.isSuite(t) && !slices.Contains(r.in.made, named) {
		r.in.made = append(r.in.made, named)
	}
}
