//go:build ci

package suite_test

import (
	"bytes"
	gobuild "go/build"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

// These tests give files and packages other names, and so build everything again.

func assertBlamesTheUser(t *testing.T, dir string, flags ...string) {
	output := child.Run(t, dir, append([]string{"go", "test", "-vet=off", "-run=TestMessages/TestPanicDeep|TestOuterInstance$|TestBasic/TestEqual"}, flags...)...).Output
	quoted := fixtures.Quote(output)
	assert.Regexp(t, `\Q‹s.Log(strings.Repeat("x", n))›\E: test panicked.*\n.*repeat.*\n.*\n.*TestPanicDeep`, quoted)
	assert.Regexp(t, `Error Trace:\t\S*\Q‹s.Equal(1, 2)›\E\n\s+Error:`, quoted)
	assert.Contains(t, quoted, "‹outer.Parallel()›: Parallel was called on an enclosing test")
}

func TestPathsAreTrimmed(t *testing.T) {
	t.Parallel()
	fixtures.Binary(t)
	assertBlamesTheUser(t, fixtures.Dir, "-trimpath")
}

func TestPathsAreBazels(t *testing.T) {
	t.Parallel()
	fixtures.Binary(t)
	dir, err := filepath.Abs(fixtures.Dir)
	require.NoError(t, err)
	rewrite := "all=-trimpath=" + dir + "=>src/fixtures;" + gobuild.Default.GOROOT + "/src=>src"
	assertBlamesTheUser(t, dir, "-gcflags="+rewrite, "-asmflags="+rewrite)
}

func TestPathsOfARenamedCopy(t *testing.T) {
	t.Parallel()
	fixtures.Binary(t)
	dir := t.TempDir()
	child.Must(t, "..", "cp", "-R", "go.mod", "go.sum", "suite", "internal", dir)
	require.NoError(t, filepath.WalkDir(dir, func(name string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		return os.WriteFile(name, bytes.ReplaceAll(text, []byte("github.com/parasuite/parasuite"), []byte("example.com/copy")), 0o600)
	}))
	assertBlamesTheUser(t, filepath.Join(dir, "suite", fixtures.Dir))
}
