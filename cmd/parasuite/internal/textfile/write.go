package textfile

import (
	"errors"
	"fmt"
	"os"
)

// Replace gives existing files new contents: all of them, or none. It writes them
// in place, as gofmt does, so that each keeps its owner, its mode and its links.
//
// Meanwhile dir holds a journal with the old and the new contents, from which
// [Finish] completes the work if the process is killed.
func Replace(dir string, files map[string][]byte) error {
	if len(files) == 0 {
		return nil
	}
	j, err := newJournal(dir, files)
	if err != nil {
		return fmt.Errorf("%w; no file was changed", err)
	}
	for i, c := range j.changes {
		if err := j.write(i, c.New); err != nil {
			return j.rollBack(i, err)
		}
	}
	return j.remove()
}

// rollBack undoes the changes up to last, which has failed with cause. It starts with
// that one, which on a full disk gives back the room that the others may need.
func (j *journal) rollBack(last int, cause error) error {
	for i := last; i >= 0; i-- {
		if now, _ := os.ReadFile(j.path(i)); string(now) != j.changes[i].Old && j.write(i, j.changes[i].Old) != nil {
			return errors.Join(fmt.Errorf("%w; some files were changed, and the next run will change the rest", cause), j.file.Close())
		}
	}
	return errors.Join(fmt.Errorf("%w; no file was changed", cause), j.remove())
}

// overwrite is a variable so that a test can die in it.
var overwrite = writeInPlace

// writeInPlace cuts the file to its new length last. So at any moment each of its
// bytes is the old one or the new one, by which [change.isTorn] knows it.
func writeInPlace(name, content string) error {
	f, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if _, err = f.WriteString(content); err == nil {
		err = f.Truncate(int64(len(content)))
	}
	return errors.Join(err, f.Sync(), f.Close())
}

// checkWritable goes by the file's mode too, since root may open any file.
func checkWritable(name string) error {
	if info, err := os.Stat(name); err == nil && info.Mode().Perm()&0o222 == 0 {
		return fmt.Errorf("%s is read-only", name)
	}
	f, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return f.Close()
}
