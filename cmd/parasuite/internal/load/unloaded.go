package load

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Unloaded parses the Go files of the main modules that contain one of words,
// but that the patterns or the build tags leave out. They have no types.
func (w *Workspace) Unloaded(words []string) ([]*ast.File, error) {
	loaded := map[string]bool{}
	for _, root := range w.roots {
		for _, name := range root.GoFiles {
			loaded[name] = true
		}
	}
	var files []*ast.File
	err := w.walkModules(func(name string) error {
		if loaded[name] {
			return nil
		}
		loaded[name] = true // One module may be inside another.
		content, err := os.ReadFile(name)
		if slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(content, []byte(word)) }) {
			// What parses of a broken file is still worth a look.
			file, _ := parser.ParseFile(w.Fset, name, content, parser.SkipObjectResolution)
			files = append(files, file)
		}
		return unlessUnreadable(err)
	})
	return files, err
}

// walkModules calls visit for each Go file that the go command could see.
func (w *Workspace) walkModules(visit func(name string) error) error {
	for _, dir := range w.modules {
		err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
			switch base := filepath.Base(name); {
			case err != nil || name == dir:
				return unlessUnreadable(err)
			case entry.IsDir() && (isHidden(base) || base == "testdata" || base == "vendor"):
				return fs.SkipDir
			case !entry.IsDir() && !isHidden(base) && strings.HasSuffix(base, ".go"):
				return visit(name)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// unlessUnreadable drops the error for a dangling link or for another user's
// directory, in which the go command can build nothing either.
func unlessUnreadable(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return err
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }
