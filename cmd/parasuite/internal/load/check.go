package load

import (
	"errors"
	"fmt"
	"go/ast"
	goimporter "go/importer"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"os"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// ExportData is nil, or opens a compiled package of the standard library, whose
// source is then not read. It is for tests, which load hundreds of small
// modules and have compiled the standard library anyway.
var ExportData goimporter.Lookup

// A Problem is a syntax or type error.
type Problem struct {
	Position token.Position
	Message  string
	IsSyntax bool
}

func (p Problem) Error() string { return fmt.Sprintf("%s: %s", p.Position, p.Message) }

// A checker type-checks packages on demand. Its maps are keyed by package ID.
type checker struct {
	fset     *token.FileSet
	sizes    types.Sizes
	standard types.Importer            // nil unless there is [ExportData]
	matched  map[string]bool           // to be checked in full
	kept     map[string]*model.Package // to be checked in full, and remembered
	bases    map[string]*model.Package // likewise, for [Workspace.Graph] alone
	done     map[string]*types.Package
	shared   map[string]bool    // by path: the syntax of these is in sources
	sources  map[string]*source // by file name
	problems []Problem
}

// A source is parsed once for all the forms of its package, so that each of
// its declarations has one position.
type source struct {
	content []byte
	syntax  *ast.File
}

func newChecker(fset *token.FileSet, roots []*packages.Package) *checker {
	c := &checker{
		fset: fset, sizes: types.SizesFor("gc", goEnv("GOARCH")), matched: map[string]bool{}, kept: map[string]*model.Package{},
		done: map[string]*types.Package{}, shared: map[string]bool{}, sources: map[string]*source{},
	}
	if ExportData != nil {
		c.standard = goimporter.ForCompiler(fset, "gc", ExportData)
	}
	for _, root := range roots {
		c.matched[root.ID] = isLocal(root)
	}
	for path, pkg := range aroundSuites(roots) {
		c.shared[path], c.kept[pkg.ID] = true, nil
	}
	c.bases = mayHaveBases(roots)
	return c
}

// aroundSuites returns one form of each package that the model needs, by path.
func aroundSuites(roots []*packages.Package) map[string]*packages.Package {
	hasSuites := dependents(roots, func(pkg *packages.Package) bool {
		return pkg.PkgPath == string(model.Testify) || pkg.PkgPath == string(model.Parasuite)
	})
	withSuites := slices.DeleteFunc(slices.Clone(roots), func(pkg *packages.Package) bool { return !hasSuites[pkg.ID] })
	forms := map[string]*packages.Package{}
	for pkg := range packages.Postorder(withSuites) {
		if isLocal(pkg) && forms[pkg.PkgPath] == nil {
			forms[pkg.PkgPath] = pkg
		}
	}
	for _, root := range roots {
		if forms[root.PkgPath] != nil {
			forms[root.PkgPath] = root
		}
	}
	return forms
}

// dependents returns the IDs of the packages that match or import one that does.
func dependents(roots []*packages.Package, match func(*packages.Package) bool) map[string]bool {
	found := map[string]bool{}
	for pkg := range packages.Postorder(roots) {
		found[pkg.ID] = match(pkg)
		for _, imported := range pkg.Imports {
			found[pkg.ID] = found[pkg.ID] || found[imported.ID]
		}
	}
	return found
}

// withOverlay returns a checker that has forgotten whatever contents affects.
func (c *checker) withOverlay(roots []*packages.Package, contents map[string][]byte) *checker {
	next := *c
	next.kept, next.bases, next.done, next.sources, next.problems = nil, nil, maps.Clone(c.done), maps.Clone(c.sources), nil
	stale := dependents(roots, func(pkg *packages.Package) bool {
		return slices.ContainsFunc(goFiles(pkg), func(name string) bool { return contents[name] != nil })
	})
	maps.DeleteFunc(next.done, func(id string, _ *types.Package) bool { return stale[id] })
	for name, content := range contents {
		next.sources[name] = next.parse(name, content)
	}
	return &next
}

func (c *checker) check(pkg *packages.Package) *types.Package {
	if pkg.PkgPath == "unsafe" {
		return types.Unsafe
	}
	switch {
	case c.done[pkg.ID] != nil:
	case c.standard != nil && isStandard(pkg):
		c.done[pkg.ID] = c.importStandard(pkg.PkgPath)
	default:
		for _, path := range slices.Sorted(maps.Keys(pkg.Imports)) {
			c.check(pkg.Imports[path])
		}
		c.done[pkg.ID] = c.checkFiles(pkg)
	}
	return c.done[pkg.ID]
}

func (c *checker) importStandard(path string) *types.Package {
	pkg, err := c.standard.Import(path)
	if err != nil {
		c.report(err)
	}
	return pkg
}

func (c *checker) checkFiles(pkg *packages.Package) *types.Package {
	_, keep := c.kept[pkg.ID]
	_, isBase := c.bases[pkg.ID]
	cfg := types.Config{
		GoVersion: goVersion(pkg), Sizes: c.sizes, IgnoreFuncBodies: !keep && !isBase && !c.matched[pkg.ID],
		Importer: importer{c, pkg}, Error: c.report, FakeImportC: isStandard(pkg),
	}
	out := &model.Package{}
	for _, name := range goFiles(pkg) {
		out.Files = append(out.Files, c.read(pkg, name).syntax)
	}
	if keep {
		out.Info, c.kept[pkg.ID] = newInfo(), out
	} else if isBase {
		out.Info, c.bases[pkg.ID] = newInfo(), out
	}
	out.Types, _ = cfg.Check(pkg.PkgPath, c.fset, out.Files, out.Info) // Errors go to c.report.
	return out.Types
}

func newInfo() *types.Info {
	return &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
}

func (c *checker) read(pkg *packages.Package, name string) *source {
	if src := c.sources[name]; src != nil {
		return src
	}
	content, err := os.ReadFile(name)
	if err != nil {
		c.report(err)
	}
	src := c.parse(name, content)
	if c.shared[pkg.PkgPath] {
		c.sources[name] = src
	}
	return src
}

func (c *checker) parse(name string, content []byte) *source {
	syntax, err := parser.ParseFile(c.fset, name, content, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		c.report(err)
	}
	return &source{content, syntax}
}

func (c *checker) report(err error) {
	p := Problem{Message: err.Error()}
	if typeErr, ok := errors.AsType[types.Error](err); ok {
		p = Problem{Position: c.fset.PositionFor(typeErr.Pos, false), Message: typeErr.Msg}
	} else if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		p = Problem{Position: list[0].Pos, Message: list[0].Msg, IsSyntax: true}
	}
	if !slices.Contains(c.problems, p) {
		c.problems = append(c.problems, p)
	}
}

// An importer resolves the imports of one package.
type importer struct {
	*checker
	from *packages.Package
}

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i.from.Imports[path]; pkg != nil {
		return i.check(pkg), nil
	}
	// An overlay may add an import of any package that has been checked.
	if pkg := i.done[path]; pkg != nil {
		return pkg, nil
	}
	return nil, errors.New("no package that was loaded imports it")
}
