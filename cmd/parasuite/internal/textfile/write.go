package textfile

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"
)

// WriteAll replaces existing files, each atomically. It replaces none until all
// their new contents are on disk. A symbolic link stays, and its target is
// replaced.
func WriteAll(files map[string][]byte) error {
	var drafts []draft
	for _, name := range slices.Sorted(maps.Keys(files)) {
		d, err := newDraft(name, files[name])
		if err != nil {
			discard(drafts...)
			return fmt.Errorf("%w; no file was changed", err)
		}
		drafts = append(drafts, d)
	}
	for i, d := range drafts {
		if err := atomic.ReplaceFile(d.name, d.target); err != nil {
			discard(drafts[i:]...)
			return fmt.Errorf("%w; %d of %d files were changed", err, i, len(drafts))
		}
	}
	return nil
}

// A draft is a hidden file beside its target, which it is to replace.
type draft struct{ name, target string }

func newDraft(name string, content []byte) (draft, error) {
	target, mode, err := writable(name)
	if err != nil {
		return draft{}, err
	}
	f, err := os.CreateTemp(filepath.Dir(target), ".parasuite")
	if err != nil {
		return draft{}, fmt.Errorf("cannot replace %s: %w", name, err)
	}
	d := draft{f.Name(), target}
	_, err = f.Write(content)
	if err = errors.Join(err, f.Chmod(mode), f.Sync(), f.Close()); err != nil {
		discard(d)
		return draft{}, fmt.Errorf("cannot replace %s: %w", name, err)
	}
	return d, nil
}

func discard(drafts ...draft) {
	for _, d := range drafts {
		_ = os.Remove(d.name) // The error that led here matters more.
	}
}

// writable returns the file that name leads to and its mode, if it may be replaced.
func writable(name string) (string, os.FileMode, error) {
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return "", 0, err
	}
	info, err := os.Stat(target)
	if err != nil {
		return "", 0, err
	}
	// A rename would succeed whatever the file's own permissions.
	if info.Mode().Perm()&0o200 == 0 {
		return "", 0, fmt.Errorf("%s is read-only", name)
	}
	return target, info.Mode(), nil
}
