package load

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// IsInOtherModule reports whether the named file, which lies below a main
// module, belongs to a nested one that is not a main module itself.
func (w *Workspace) IsInOtherModule(name string) bool {
	for dir := filepath.Dir(name); dir != filepath.Dir(dir) && !slices.Contains(w.modules, dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return true
		}
	}
	return false
}

// Links returns a function that lists all the names, in the main modules, that
// symbolic links give to the same Go file as name.
func (w *Workspace) Links() func(name string) []string {
	byTarget := sync.OnceValue(func() map[string][]string {
		names := map[string][]string{}
		add := func(name string) error {
			if target := resolve(name); !slices.Contains(names[target], name) {
				names[target] = append(names[target], name)
			}
			return nil
		}
		_ = w.walkModules(add) // Unloaded has been this way, and has reported any error.
		for _, file := range w.files {
			_ = add(file.Name) // It may lie in a linked directory.
		}
		return names
	})
	return func(name string) []string { return slices.Sorted(slices.Values(byTarget()[resolve(name)])) }
}

func resolve(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}
