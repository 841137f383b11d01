// Package load reads and type-checks the packages that a subcommand is given.
//
// It takes only the list of packages from the go command, and checks them
// itself. So no Go code has to be compiled, other modules cost no more than
// their declarations, and a rewrite can be checked again before it is saved.
package load

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/progress"
)

// A Workspace is the packages that some patterns match, with their tests.
type Workspace struct {
	Fset *token.FileSet
	// Program holds those of the packages that can have suites, and what they
	// import from the main modules.
	Program *model.Program
	// Library is the package that suites move to.
	Library *types.Package

	roots   []*packages.Package
	modules []string // the directories of the main modules
	checker *checker
	files   map[*token.File]*File
}

// A File is a source file of the [Workspace.Program].
type File struct {
	Name    string
	Content []byte
	Syntax  *ast.File
	Pkg     *model.Package
	Matched bool // a pattern matches its package, which is in a main module
	// Cgo says that the user's file imports "C". The other fields then describe
	// what cgo made of it, which lies in the build cache and must not be edited.
	Cgo bool
}

// Load loads the packages that match patterns under the given build tags.
func Load(patterns []string, tags string, status *progress.Line) (*Workspace, error) {
	status.Printf("listing packages")
	modules, err := listModules()
	if err != nil {
		return nil, err
	}
	roots, library, err := list(patterns, tags)
	if err != nil {
		return nil, cmp.Or(checkFinished(modules), err)
	}
	w := &Workspace{Fset: token.NewFileSet(), roots: roots, modules: modules, files: map[*token.File]*File{}}
	w.checker = newChecker(w.Fset, roots)
	w.Library = w.checker.check(library)
	if err := w.checkGoLines(); err != nil {
		return nil, err
	}
	for i, root := range roots {
		status.Printf("checking package %d of %d", i+1, len(roots))
		w.checker.check(root)
	}
	if problems := w.checker.problems; len(problems) > 0 {
		return nil, cmp.Or(checkFinished(modules), CheckToolchain(), notCompiling(problems))
	}
	w.Program = model.New(w.index()...)
	return w, nil
}

func notCompiling[E error](problems []E) error {
	const limit = 10
	var errs []error
	for _, p := range problems[:min(len(problems), limit)] {
		errs = append(errs, p)
	}
	return fmt.Errorf("the packages must compile first:\n%w", errors.Join(errs...))
}

func (w *Workspace) index() []*model.Package {
	var pkgs []*model.Package
	for _, id := range slices.Sorted(maps.Keys(w.checker.kept)) {
		pkg := w.checker.kept[id]
		pkgs = append(pkgs, pkg)
		for _, syntax := range pkg.Files {
			file := w.Fset.File(syntax.FileStart)
			w.files[file] = &File{
				Name: file.Name(), Content: w.checker.sources[file.Name()].content, Syntax: syntax,
				Pkg: pkg, Matched: w.checker.matched[id], Cgo: isFromCgo(syntax),
			}
		}
	}
	return pkgs
}

// File returns the file that holds pos, or nil if the program lacks it.
func (w *Workspace) File(pos token.Pos) *File { return w.files[w.Fset.File(pos)] }

// Position returns the place in the user's files where pos is. It ignores line
// directives, but for those by which cgo's output points back to its input.
func (w *Workspace) Position(pos token.Pos) token.Position {
	file := w.File(pos)
	return w.Fset.PositionFor(pos, file != nil && file.Cgo)
}

// Check returns the errors that the packages would have if the named files had
// the given contents.
func (w *Workspace) Check(contents map[string][]byte) []Problem {
	c := w.checker.withOverlay(w.roots, contents)
	for _, root := range w.roots {
		c.check(root)
	}
	return c.problems
}

// Pos returns the position of a problem in a file that has not been changed.
func (w *Workspace) Pos(at token.Position) token.Pos {
	for file := range w.files {
		if file.Name() == at.Filename {
			return file.Pos(at.Offset)
		}
	}
	return token.NoPos
}
