package reach

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/facts"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// A Func is a function, the value of a package variable, or a literal that runs only once.
type Func struct {
	Name string

	node    ast.Node
	pkg     *model.Package
	isTest  bool // it is test code, and not the code under test
	atStart bool // it runs before TestMain
	scanned bool

	calls    []call
	dynamic  []dynamicCall
	made     []*types.Named // the types of the values that it makes
	fixtures []*Func
	deeds    []*Deed
}

// Pos returns the position at which the code of fn begins.
func (fn *Func) Pos() token.Pos { return fn.node.Pos() }

// A call is a call, or a mention of a function that may then be called.
type call struct {
	site
	to *Func
}

// A dynamicCall is a call through an interface.
type dynamicCall struct {
	site
	iface  *types.Interface
	method *types.Func
}

// An Index holds what is known of each function. It is not safe for concurrent use.
type Index struct {
	prog  *model.Program
	facts *facts.Facts

	funcs     map[token.Pos]*Func // by the position of the name, or of the literal
	startup   map[*model.Package][]*Func
	packages  map[string]*model.Package
	entries   map[*ast.CallExpr]*model.Entry
	usages    map[token.Pos]*usage // of local variables and parameters
	hasState  map[types.Type]bool
	methodsOf map[*types.Named]*methodSet
	kinds     map[*types.Func][]Kind // the answers of namedKinds
}

// NewIndex returns the index of prog. It scans a function when a graph first needs it.
func NewIndex(prog *model.Program, x *facts.Facts) *Index {
	ix := &Index{
		prog: prog, facts: x,
		funcs: map[token.Pos]*Func{}, startup: map[*model.Package][]*Func{}, packages: map[string]*model.Package{},
		entries: map[*ast.CallExpr]*model.Entry{}, usages: map[token.Pos]*usage{},
		hasState: map[types.Type]bool{}, methodsOf: map[*types.Named]*methodSet{}, kinds: map[*types.Func][]Kind{},
	}
	for _, pkg := range prog.Packages {
		ix.packages[pkg.Types.Path()] = pkg
		for _, file := range pkg.Files {
			ix.addFile(pkg, file)
		}
	}
	for _, e := range prog.Entries {
		ix.entries[e.Call] = e
	}
	return ix
}

func (ix *Index) addFile(pkg *model.Package, file *ast.File) {
	isTest := importsTesting(file)
	add := func(name *ast.Ident, node ast.Node) *Func {
		ix.funcs[name.Pos()] = &Func{Name: name.Name, node: node, pkg: pkg, isTest: isTest}
		return ix.funcs[name.Pos()]
	}
	runAtStart := func(fn *Func) { fn.atStart, ix.startup[pkg] = true, append(ix.startup[pkg], fn) }
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
			fn := add(decl.Name, decl.Body)
			if decl.Recv != nil {
				fn.isTest = isTest || ix.isSuite(pkg.Info.TypeOf(decl.Recv.List[0].Type))
			} else if fn.Name == "init" {
				runAtStart(fn)
			}
		}
		for _, spec := range variablesOf(decl) {
			for i, name := range spec.Names {
				if value := spec.Values[min(i, len(spec.Values)-1)]; isFunction(pkg.Info, value) {
					add(name, value)
				} else {
					runAtStart(add(name, spec))
				}
			}
		}
	}
}

// variablesOf returns the package variables that decl gives values to.
func variablesOf(decl ast.Decl) (specs []*ast.ValueSpec) {
	if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
		for _, spec := range decl.Specs {
			if spec := spec.(*ast.ValueSpec); len(spec.Values) > 0 {
				specs = append(specs, spec)
			}
		}
	}
	return specs
}

// isFunction reports whether e is a function literal, or the name of a function.
func isFunction(info *types.Info, e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return info.Selections[e] == nil && isFunction(info, e.Sel)
	case *ast.Ident:
		_, ok := info.Uses[e].(*types.Func)
		return ok
	}
	_, ok := e.(*ast.FuncLit)
	return ok
}

func importsTesting(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		return spec.Path.Value == `"testing"` || strings.Contains(spec.Path.Value, "/testify/") || strings.Contains(spec.Path.Value, string(model.Parasuite))
	})
}

// Func returns the function obj, or the value of the package variable obj. It is
// nil if the program lacks the source.
func (ix *Index) Func(obj types.Object) *Func {
	if fn := ix.funcs[obj.Pos()]; fn != nil && model.LibraryOf(obj) == "" {
		return fn
	}
	return nil
}

// Startup returns what runs before TestMain in a binary that has the given
// packages: the functions init, and the values of package variables.
func (ix *Index) Startup(pkgs ...*model.Package) (funcs []*Func) {
	pkgs = slices.Clone(pkgs)
	for i := 0; i < len(pkgs); i++ {
		funcs = append(funcs, ix.startup[pkgs[i]]...)
		for _, imported := range pkgs[i].Types.Imports() {
			if pkg := ix.packages[imported.Path()]; pkg != nil && !slices.Contains(pkgs, pkg) {
				pkgs = append(pkgs, pkg)
			}
		}
	}
	return funcs
}

// IsRead reports whether the program has the source of the package that declares obj.
func (ix *Index) IsRead(obj types.Object) bool {
	return ix.packages[model.PathOf(obj)] != nil && model.LibraryOf(obj) == ""
}

func (ix *Index) isSuite(t types.Type) bool {
	return ix.prog.SuiteOf(t) != nil || model.CoreLibrary(t) != ""
}

// A methodSet is the methods of a pointer to some type.
type methodSet struct {
	names  []string // sorted
	byName map[string]types.Object
}

func (ix *Index) methods(t *types.Named) *methodSet {
	if ix.methodsOf[t] == nil {
		set := &methodSet{byName: map[string]types.Object{}}
		for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
			set.names, set.byName[m.Obj().Name()] = append(set.names, m.Obj().Name()), m.Obj()
		}
		ix.methodsOf[t] = set
	}
	return ix.methodsOf[t]
}

// holdsState reports whether a value of type t may refer to memory that can change.
func (ix *Index) holdsState(t types.Type) bool {
	if t == nil {
		return true // It is the operand of a type switch.
	}
	if _, known := ix.hasState[t]; !known {
		ix.hasState[t] = !facts.IsInert(t) && !ix.isSuite(t) && ix.partsHoldState(t)
	}
	return ix.hasState[t]
}

func (ix *Index) partsHoldState(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return slices.ContainsFunc(model.Fields(u), func(f *types.Var) bool { return ix.holdsState(f.Type()) })
	case *types.Array:
		return ix.holdsState(u.Elem())
	case *types.Tuple:
		return slices.ContainsFunc(slices.Collect(u.Variables()), func(v *types.Var) bool { return ix.holdsState(v.Type()) })
	}
	return model.IsReference(t)
}
