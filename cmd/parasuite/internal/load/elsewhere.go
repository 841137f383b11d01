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
// symbolic or hard links give to the same Go file as name.
func (w *Workspace) Links() func(name string) []string {
	bySize := sync.OnceValue(func() map[int64]map[string]os.FileInfo {
		files := map[int64]map[string]os.FileInfo{}
		add := func(name string) error {
			if info, err := os.Stat(name); err == nil {
				if files[info.Size()] == nil {
					files[info.Size()] = map[string]os.FileInfo{}
				}
				files[info.Size()][name] = info
			}
			return nil
		}
		_ = w.walkModules(add) // Unloaded has been this way, and has reported any error.
		for _, file := range w.files {
			_ = add(file.Name) // It may lie in a linked directory.
		}
		return files
	})
	return func(name string) (names []string) {
		info, err := os.Stat(name)
		if err != nil {
			return nil // Writing it will fail, and say why.
		}
		for other, otherInfo := range bySize()[info.Size()] {
			if os.SameFile(info, otherInfo) {
				names = append(names, other)
			}
		}
		slices.Sort(names)
		return names
	}
}
