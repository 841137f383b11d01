// Package testkit is for the command's own tests. It makes modules that require
// the library in this checkout, and makes loading them cheap.
package testkit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
)

// LibraryModule is the path of the library's module.
const LibraryModule = "github.com/parasuite/parasuite"

// QuickBuild is the flags of a go test that spends no time on what only makes a
// binary fast or easy to debug.
var QuickBuild = []string{"-vet=off", "-gcflags=-N -l -dwarf=false", "-ldflags=-s -w"}

// Path returns the absolute name of a file of the checkout, given its
// slash-separated name there.
//
// A cached result of go test outlives changes to the files that the test read
// outside its module. But the go command takes any name that starts with the
// module's directory to be inside, so the name starts there and is not cleaned.
func Path(name string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.FromSlash(filepath.Dir(file) + "/../../../../" + name)
}

// DependOnLibrary makes an edit to the library void the cached result of the
// package's tests, which use the library only through other processes.
func DependOnLibrary(t testing.TB) {
	t.Helper()
	// The go command notes the size and time of all in a directory that is read.
	for _, dir := range []string{"suite", "internal"} {
		check(t, fs.WalkDir(os.DirFS(Path(dir)), ".", func(_ string, _ fs.DirEntry, err error) error { return err }))
	}
	_, err := os.Stat(Path("go.mod"))
	check(t, err)
}

// WriteModule makes dir a module called example.com/m, for Go 1.24, which
// requires the library and all that the library does. It calls [DependOnLibrary].
func WriteModule(t testing.TB, dir string) {
	t.Helper()
	DependOnLibrary(t)
	mod, err := goMod()
	check(t, err)
	sum, err := os.ReadFile(Path("go.sum"))
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "go.mod"), mod, 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "go.sum"), sum, 0o600))
}

func goMod() ([]byte, error) {
	content, err := os.ReadFile(Path("go.mod"))
	if err != nil {
		return nil, err
	}
	file, err := modfile.Parse("go.mod", content, nil)
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		file.AddModuleStmt("example.com/m"), file.AddGoStmt("1.24"),
		file.AddRequire(LibraryModule, "v0.0.0"), file.AddReplace(LibraryModule, "", filepath.Clean(Path(".")), ""),
	)
	return modfile.Format(file.Syntax), err
}

// Go runs the go command in the library's module, and returns its output.
func Go(args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = Path("."), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
