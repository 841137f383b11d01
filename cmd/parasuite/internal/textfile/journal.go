package textfile

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// A journal is a hidden file that lists, as JSON, what one call of [Replace] is
// to change. It is complete before the first draft is written, and locked for as
// long as its process works on it.
type journal struct {
	dir     string
	file    *lockedfile.File
	changes []change
}

// A change is the content of one file before and after.
type change struct {
	Name     string // relative to the journal, so that it holds in a copy of the tree
	Old, New string
}

func newJournal(dir string, files map[string][]byte) (*journal, error) {
	j := &journal{dir: dir}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		old, readErr := os.ReadFile(name)
		rel, err := filepath.Rel(dir, name)
		if err := errors.Join(readErr, err); err != nil {
			return nil, err
		}
		if !bytes.Equal(old, files[name]) {
			j.changes = append(j.changes, change{rel, string(old), string(files[name])})
		}
	}
	return j, j.save()
}

func (j *journal) save() (err error) {
	name := filepath.Join(j.dir, ".parasuite-"+rand.Text()+".journal")
	if j.file, err = lockedfile.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
		return err
	}
	if err := errors.Join(json.NewEncoder(j.file).Encode(j.changes), j.file.Sync()); err != nil {
		return errors.Join(err, j.remove())
	}
	return nil
}

// remove empties the journal first, for a process that is waiting for its lock.
// That process may then remove it too.
func (j *journal) remove() error {
	return errors.Join(j.file.Truncate(0), j.file.Close(), os.RemoveAll(j.file.Name()))
}

func journals(dir string) []string {
	names, _ := fs.Glob(os.DirFS(dir), ".parasuite-*.journal") // Only a bad pattern is an error.
	return names
}

// IsUnfinished reports whether dir holds the journal of a call of [Replace].
func IsUnfinished(dir string) bool { return len(journals(dir)) > 0 }

// An Outcome says what [Finish] did.
type Outcome struct {
	Replaced []string // the files that it gave their new content
	Edited   []string // those that it left, since someone has changed them meanwhile
}

// Finish deals with each call of [Replace] on dir that was cut short. If a file
// has its new content, the others get theirs. If none has, because the call got
// no further or the user has restored them, all stay as they are.
func Finish(dir string) (out Outcome, err error) {
	for _, name := range journals(dir) {
		j := &journal{dir: dir}
		if j.file, err = lockedfile.OpenFile(filepath.Join(dir, name), os.O_RDWR, 0); errors.Is(err, fs.ErrNotExist) {
			continue // Its process was alive, and has ended.
		} else if err != nil {
			return out, err
		}
		if err := j.finish(&out); err != nil {
			return out, errors.Join(fmt.Errorf("cannot finish an interrupted run: %w", err), j.file.Close())
		}
		if err := j.remove(); err != nil {
			return out, err
		}
	}
	return out, nil
}

func (j *journal) finish(out *Outcome) error {
	if json.NewDecoder(j.file).Decode(&j.changes) != nil {
		return nil // The process died while it wrote the journal, so it changed nothing.
	}
	var rest []change
	var replaced, edited []string
	for _, c := range j.changes {
		name := filepath.Join(j.dir, c.Name)
		discardDrafts(resolve(name))
		switch now, _ := os.ReadFile(name); string(now) { // A deleted file counts as edited.
		case c.New:
		case c.Old:
			rest, replaced = append(rest, c), append(replaced, name)
		default:
			edited = append(edited, name)
		}
	}
	if len(replaced)+len(edited) == len(j.changes) {
		return nil
	}
	out.Replaced, out.Edited = append(out.Replaced, replaced...), append(out.Edited, edited...)
	_, err := replaceAll(j.dir, rest)
	return err
}

// resolve returns the file that name leads to, or name if there is none.
func resolve(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}
