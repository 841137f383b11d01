package verify

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

const module = "github.com/parasuite/parasuite"

func TestMain(m *testing.M) { child.Main(m) }

// dependOnCheckout keeps go test from using a cached result after an edit to the
// library, the command or the docs. Its cache ignores files outside this module,
// unless they are named by a path that begins inside.
func dependOnCheckout(t *testing.T) {
	here, err := os.Getwd()
	require.NoError(t, err)
	require.NoError(t, fs.WalkDir(os.DirFS(".."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && strings.HasPrefix(name, "."):
			return fs.SkipDir
		}
		_, err = os.Stat(here + "/../" + name)
		return err
	}))
}

// newWorkspace returns the directory of a new module that can import the library.
func newWorkspace(t *testing.T) string {
	dependOnCheckout(t)
	dir := t.TempDir()
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	write(t, filepath.Join(dir, "go.work"), fmt.Sprintf("go 1.26.0\nuse .\nuse %q\nuse %q\n", root, filepath.Join(root, "verify")))
	write(t, filepath.Join(dir, "go.mod"), "module docs\ngo 1.25\n")
	return dir
}

func write(t *testing.T, file, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o700))
	require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
}

func read(t *testing.T, file string) string {
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	return string(text)
}
