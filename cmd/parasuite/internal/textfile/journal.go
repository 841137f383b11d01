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
// to change. It is complete before the first file is written, and locked for as
// long as its process works on it. Numbers follow the list: the index of a file before it
// is written, and -1 after. So the last says which file, if any, may have been cut short.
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

// isTorn reports whether content is what a write of New over Old, or of Old over
// New, leaves if it is cut short.
func (c change) isTorn(content string) bool {
	for i := range len(content) {
		if (i >= len(c.Old) || content[i] != c.Old[i]) && (i >= len(c.New) || content[i] != c.New[i]) {
			return false
		}
	}
	return len(content) >= min(len(c.Old), len(c.New)) && content != c.Old && content != c.New
}

func newJournal(dir string, files map[string][]byte) (*journal, error) {
	j := &journal{dir: dir}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		old, readErr := os.ReadFile(name)
		rel, err := filepath.Rel(dir, name)
		if err := errors.Join(readErr, err); err != nil {
			return nil, err
		}
		if bytes.Equal(old, files[name]) {
			continue
		}
		if err := checkWritable(name); err != nil {
			return nil, err
		}
		j.changes = append(j.changes, change{rel, string(old), string(files[name])})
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

// write gives the file of a change some content.
func (j *journal) write(index int, content string) error {
	if _, err := fmt.Fprintf(j.file, "\n%d\n", index); err != nil {
		return err
	}
	if err := j.file.Sync(); err != nil {
		return err
	}
	if err := overwrite(j.path(index), content); err != nil {
		return err
	}
	_, err := fmt.Fprintln(j.file, -1)
	return err
}

func (j *journal) path(index int) string { return filepath.Join(j.dir, j.changes[index].Name) }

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
// has its new content, or a part of it, all get theirs. If none has, because the call got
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
	entries := json.NewDecoder(j.file)
	if entries.Decode(&j.changes) != nil {
		return nil // The process died while it wrote the journal, so it changed nothing.
	}
	writing := -1
	for next := 0; entries.Decode(&next) == nil; {
		writing = next
	}
	var rest []int
	var edited []string
	begun := false
	for i, c := range j.changes {
		removeDraft(j.path(i))
		content, _ := os.ReadFile(j.path(i)) // A deleted file counts as edited.
		switch now := string(content); {
		case now == c.New:
			begun = true
		case now == c.Old:
			rest = append(rest, i)
		case i == writing && c.isTorn(now):
			rest, begun = slices.Insert(rest, 0, i), true // first, while the journal still names it
		default:
			edited = append(edited, j.path(i))
		}
	}
	if !begun {
		return nil
	}
	out.Edited = append(out.Edited, edited...)
	for _, i := range rest {
		if err := j.write(i, j.changes[i].New); err != nil {
			return err
		}
		out.Replaced = append(out.Replaced, j.path(i))
	}
	return nil
}

// removeDraft removes the hidden copy of a file that may go with a journal from a
// release which replaced files by renaming.
func removeDraft(name string) {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		_ = os.Remove(filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".parasuite")) // There is usually none.
	}
}
