package testkit

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// StableDir returns an empty directory whose name is the same in each run of t
// in this checkout. The go command caches builds and results by directory, so
// it does again only what an edit has changed. Another run of t waits its turn.
func StableDir(t testing.TB) string {
	t.Helper()
	cache, err := os.UserCacheDir()
	check(t, err)
	dir := filepath.Join(cache, "parasuite", fmt.Sprintf("%s-%.6x", t.Name(), sha256.Sum256([]byte(Path(".")))))
	check(t, os.MkdirAll(filepath.Dir(dir), 0o700))
	unlock, err := lockedfile.MutexAt(dir + ".lock").Lock()
	check(t, err)
	t.Cleanup(unlock)
	check(t, os.RemoveAll(dir))
	check(t, os.Mkdir(dir, 0o700))
	return dir
}
