package load

import (
	"cmp"
	"go/types"

	"golang.org/x/tools/go/packages"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
)

// Graph returns the matched packages that can have suites, as an analysis driver
// wants them. They import only the packages, of any module, that may declare a base.
func (w *Workspace) Graph() (roots []*packages.Package) {
	c, nodes := w.checker, map[string]*packages.Package{}
	for pkg := range packages.Postorder(w.roots) {
		source := cmp.Or(c.kept[pkg.ID], c.bases[pkg.ID])
		if source == nil || len(source.Files) == 0 {
			continue
		}
		node := &packages.Package{
			ID: pkg.PkgPath, PkgPath: pkg.PkgPath, Name: pkg.Name, Imports: map[string]*packages.Package{},
			Fset: w.Fset, Syntax: source.Files, Types: source.Types, TypesInfo: source.Info,
			TypesSizes: new(types.StdSizes), // Package checker wants one, but no check asks for a size.
		}
		for path, imported := range pkg.Imports {
			if _, isBase := c.bases[imported.ID]; isBase && nodes[imported.ID] != nil {
				node.Imports[path] = nodes[imported.ID]
			}
		}
		if nodes[pkg.ID] = node; c.matched[pkg.ID] {
			roots = append(roots, node)
		}
	}
	return roots
}

// mayHaveBases returns a map with a key for the ID of each package that imports the
// library, or imports a package that does. What test files import is not passed on.
func mayHaveBases(roots []*packages.Package) map[string]*model.Package {
	found := map[string]*model.Package{}
	for pkg := range packages.Postorder(roots) {
		for _, imported := range pkg.Imports {
			_, has := found[imported.ID]
			if imported.PkgPath == string(model.Parasuite) || has && imported.ForTest != imported.PkgPath {
				found[pkg.ID] = nil
			}
		}
	}
	return found
}
