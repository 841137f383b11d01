// Package source type-checks snippets for table tests, in process and against
// the real testify and library, whose types it loads once.
//
// A snippet is a list of declarations. It needs no package clause and no
// imports: it may name the packages in [importable], and suite. A function
// without a body stands for one of another module.
package source

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/load"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/testkit"
)

// importable lists the packages that a snippet may name.
var importable = []string{
	"bufio", "bytes", "context", "database/sql", "encoding/json", "errors", "flag", "fmt", "io", "log", "log/slog", "maps",
	"math/rand", "net", "net/http", "net/http/httptest", "os", "os/exec", "path/filepath", "runtime", "slices", "sort",
	"strconv", "strings", "sync", "sync/atomic", "testing", "time", model.AssertPath, model.RequirePath,
}

// Testify returns the workspace of a snippet in which suite means testify's package.
func Testify(t testing.TB, snippet string) *load.Workspace {
	t.Helper()
	return check(t, model.Testify, snippet)
}

// Parasuite returns the workspace of a snippet in which suite means the library.
func Parasuite(t testing.TB, snippet string) *load.Workspace {
	t.Helper()
	return check(t, model.Parasuite, snippet)
}

// check puts the imports on the snippet's first line, so that lines keep their numbers.
func check(t testing.TB, library model.Library, snippet string) *load.Workspace {
	t.Helper()
	testkit.DependOnLibrary(t)
	deps, err := loadDependencies()
	if err != nil {
		t.Fatal(err)
	}
	content := fmt.Appendf(nil, `package m; import (%q; "%s"); %s`, library, strings.Join(importable, `"; "`), snippet)
	pkg, err := deps.check(content)
	if err != nil {
		t.Fatalf("the snippet does not compile:\n%v", err)
	}
	return load.InMemory(deps.fset, deps.byPath[string(model.Parasuite)], pkg, content)
}

// dependencies is the packages that snippets import.
type dependencies struct {
	fset   *token.FileSet
	byPath map[string]*types.Package
}

var loadDependencies = sync.OnceValues(func() (*dependencies, error) {
	deps := &dependencies{token.NewFileSet(), map[string]*types.Package{}}
	cfg := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, Fset: deps.fset, Dir: testkit.Path(".")}
	pkgs, err := packages.Load(cfg, append([]string{string(model.Testify), string(model.Parasuite)}, importable...)...)
	for _, pkg := range pkgs {
		deps.byPath[pkg.PkgPath] = pkg.Types
		for _, problem := range pkg.Errors {
			err = errors.Join(err, problem)
		}
	}
	return deps, err
})

func (d *dependencies) Import(path string) (*types.Package, error) { return d.byPath[path], nil }

func (d *dependencies) check(content []byte) (*model.Package, error) {
	file, err := parser.ParseFile(d.fset, "a_test.go", content, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	cfg := types.Config{Importer: d, Error: func(problem error) {
		if text := problem.Error(); !strings.HasSuffix(text, "imported and not used") && !strings.HasSuffix(text, "missing function body") {
			err = errors.Join(err, problem)
		}
	}}
	pkg := &model.Package{Files: []*ast.File{file}, Info: newInfo()}
	pkg.Types, _ = cfg.Check("example.com/m", d.fset, pkg.Files, pkg.Info) // Errors go to cfg.Error.
	return pkg, err
}

func newInfo() *types.Info {
	return &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
}
