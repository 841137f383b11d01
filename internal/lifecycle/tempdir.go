package lifecycle

import (
	"os"
	"path/filepath"

	"github.com/parasuite/parasuite/internal/runner"
)

// A tempDir is a directory that a level has given out.
type tempDir struct {
	path string
	ofT  bool // it is T's own, and a cleanup of T's removes it
}

// TempDir is T.TempDir, but its directory outlasts the goroutines that Go has started.
// It is also removed if the test hangs, or has been abandoned.
func (h *Handle) TempDir() string {
	h.Helper()
	l := h.level
	l.mu.Lock()
	ordinary := !l.hasGoroutines && l.phase != ended && !runner.IsAbandoned()
	l.mu.Unlock()
	if !ordinary {
		// The cleanup that removes T's own would come before the wait for an earlier
		// goroutine, or never.
		dir, err := os.MkdirTemp(os.Getenv("GOTMPDIR"), "suite")
		if err != nil {
			l.Fatalf("TempDir: %v", err)
		}
		if keepTempDir(l, tempDir{path: dir}) {
			return dir
		}
		_ = os.Remove(dir) // it is empty
		runner.ExitIfAbandoned()
	}
	dir := h.T.TempDir()
	keepTempDir(l, tempDir{dir, true})
	return dir
}

// keepTempDir gives dir to the nearest open level from l up. Abandoned code may go on
// using its directories, so those go to the outermost one.
func keepTempDir(l *Level, dir tempDir) (kept bool) {
	if l == nil {
		return false
	}
	return runner.IsAbandoned() && keepTempDir(l.up, dir) ||
		l.whileOpen(func() { l.tempDirs = append(l.tempDirs, dir) }) || keepTempDir(l.up, dir)
}

// removeTempDirs removes l's directories, and T's own if T's cleanups will not run.
func removeTempDirs(l *Level, ofT bool) {
	l.mu.Lock()
	dirs := l.tempDirs
	l.mu.Unlock()
	for _, dir := range dirs {
		if dir.ofT && !ofT {
			continue
		}
		if err := os.RemoveAll(dir.path); err != nil {
			l.Errorf("TempDir: %v", err)
		}
		if dir.ofT {
			_ = os.Remove(filepath.Dir(dir.path)) // T keeps them all in one, which is empty after the last
		}
	}
}
