package textfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"
)

// Replace gives existing files new contents, each atomically. It replaces none
// until all their new contents are on disk. A symbolic link stays, and its
// target is replaced.
//
// Meanwhile dir holds a journal, from which [Finish] completes the work if the
// process is killed.
func Replace(dir string, files map[string][]byte) error {
	if len(files) == 0 {
		return nil
	}
	j, err := newJournal(dir, files)
	if err != nil {
		return fmt.Errorf("%w; no file was changed", err)
	}
	switch replaced, err := replaceAll(j.dir, j.changes); {
	case err == nil:
		return j.remove()
	case replaced == 0:
		return errors.Join(fmt.Errorf("%w; no file was changed", err), j.remove())
	default:
		return errors.Join(fmt.Errorf("%w; %d of %d files were changed, and the next run will change the rest", err, replaced, len(files)), j.file.Close())
	}
}

// replaceFile is a variable so that a test can die in it.
var replaceFile = atomic.ReplaceFile

// replaceAll makes changes to files named from dir, and returns how many it made.
func replaceAll(dir string, changes []change) (int, error) {
	var targets []string
	for _, c := range changes {
		target, err := writeDraft(filepath.Join(dir, c.Name), c.New)
		if err != nil {
			discardDrafts(targets...)
			return 0, err
		}
		if !slices.Contains(targets, target) { // Two names may be links to one file.
			targets = append(targets, target)
		}
	}
	for i, target := range targets {
		if err := replaceFile(draftOf(target), target); err != nil {
			discardDrafts(targets[i:]...)
			return i, err
		}
	}
	return len(targets), nil
}

// draftOf names the hidden file that is written beside target, and then renamed to it.
func draftOf(target string) string {
	return filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".parasuite")
}

// writeDraft writes the draft of the file that name leads to, and returns that file.
func writeDraft(name, content string) (target string, err error) {
	target, mode, err := writable(name)
	if err != nil {
		return "", err
	}
	f, err := os.OpenFile(draftOf(target), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return "", fmt.Errorf("cannot replace %s: %w", name, err)
	}
	_, err = f.WriteString(content)
	if err = errors.Join(err, f.Chmod(mode), f.Sync(), f.Close()); err != nil {
		discardDrafts(target)
		return "", fmt.Errorf("cannot replace %s: %w", name, err)
	}
	return target, nil
}

func discardDrafts(targets ...string) {
	for _, target := range targets {
		_ = os.Remove(draftOf(target)) // There may be none, and an error that led here matters more.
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
