package textfile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestFullDiskChangesNothing(t *testing.T) {
	dir := t.TempDir()
	small, large := filepath.Join(dir, "a.go"), filepath.Join(dir, "b.go")
	must(t, os.WriteFile(small, []byte("old"), 0o600))
	must(t, os.WriteFile(large, []byte("old"), 0o600))
	const limit = 1 << 20
	limitFileSize(t, limit)

	if Replace(dir, map[string][]byte{small: []byte("new"), large: make([]byte, 2*limit)}) == nil {
		t.Fatal("Replace succeeded")
	}
	if got, _ := os.ReadFile(small); string(got) != "old" {
		t.Errorf("a.go holds %q, want it unchanged", got)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("the directory holds %v, want the two files only", entries)
	}
}

func limitFileSize(t *testing.T, size uint64) {
	var old syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: old.Max}))
	t.Cleanup(func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old)) })
}
