package load

import (
	"go/version"
	"slices"

	"golang.org/x/tools/go/packages"
)

// OldModules returns the modules that have one of the named files, and whose go
// line is below 1.24. An older toolchain cannot infer the types in suite.Run.
func (w *Workspace) OldModules(files []string) (modules []*packages.Module) {
	for _, root := range w.roots {
		if isLocal(root) && version.Compare(goVersion(root), "go1.24") < 0 &&
			slices.ContainsFunc(root.GoFiles, func(name string) bool { return slices.Contains(files, name) }) &&
			!slices.ContainsFunc(modules, func(m *packages.Module) bool { return m.Path == root.Module.Path }) {
			modules = append(modules, root.Module)
		}
	}
	return modules
}
