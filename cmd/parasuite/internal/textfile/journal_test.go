package textfile

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// TestMain, given a file's name in KILL_AT, replaces the files in the working
// directory and is killed just before it writes that one.
func TestMain(m *testing.M) {
	last := os.Getenv("KILL_AT")
	if last == "" {
		os.Exit(m.Run())
	}
	overwrite = func(name, content string) error {
		if filepath.Base(name) == last {
			self, _ := os.FindProcess(os.Getpid())
			panic(self.Kill())
		}
		return writeInPlace(name, content)
	}
	dir, _ := os.Getwd()
	panic(Replace(dir, allNew(dir)))
}

type contents = map[string]string

func TestFinishAfterKill(t *testing.T) {
	for name, tt := range map[string]struct {
		killAt           string
		edits, want      contents
		replaced, edited []string
	}{
		"before the writes": {killAt: "a", want: contents{"a": "old", "b": "old", "c": "old"}},
		"among the writes":  {killAt: "b", want: contents{"a": "new", "b": "new", "c": "new"}, replaced: []string{"b", "c"}},
		"restored":          {killAt: "b", edits: contents{"a": "old"}, want: contents{"a": "old", "b": "old", "c": "old"}},
		"within the first write": {
			killAt: "a", edits: contents{"a": "ned"},
			want: contents{"a": "new", "b": "new", "c": "new"}, replaced: []string{"a", "b", "c"},
		},
		"edited to look cut short": {
			killAt: "c", edits: contents{"a": "ned"},
			want: contents{"a": "ned", "b": "new", "c": "new"}, replaced: []string{"c"}, edited: []string{"a"},
		},
		"emptied": {
			killAt: "b", edits: contents{"c": ""},
			want: contents{"a": "new", "b": "new", "c": ""}, replaced: []string{"b"}, edited: []string{"c"},
		},
		"partly restored": {
			killAt: "c", edits: contents{"a": "old"},
			want: contents{"a": "new", "b": "new", "c": "new"}, replaced: []string{"a", "c"},
		},
		"edited": {
			killAt: "b", edits: contents{"c": "mine"},
			want: contents{"a": "new", "b": "new", "c": "mine"}, replaced: []string{"b"}, edited: []string{"c"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := killed(t, tt.killAt)
			write(t, dir, tt.edits)
			got, err := Finish(dir)
			must(t, err)
			wantFiles(t, dir, tt.want)
			same := func(got, want string) bool { return got == filepath.Join(dir, want) }
			if !slices.EqualFunc(got.Replaced, tt.replaced, same) || !slices.EqualFunc(got.Edited, tt.edited, same) {
				t.Errorf("got %+v, want %v replaced and %v edited", got, tt.replaced, tt.edited)
			}
		})
	}
}

// killed returns a directory in which Replace was killed, and which was then moved.
func killed(t *testing.T, at string) string {
	self, err := os.Executable()
	must(t, err)
	cmd := exec.Command(self)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "KILL_AT="+at)
	write(t, cmd.Dir, contents{"a": "old", "b": "old", "c": "old"})
	if out, _ := cmd.CombinedOutput(); !IsUnfinished(cmd.Dir) {
		t.Fatalf("there is no journal:\n%s", out)
	}
	dir := filepath.Join(t.TempDir(), "moved [1]")
	must(t, os.Rename(cmd.Dir, dir))
	return dir
}

func TestFinishAfterFailedRollBack(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, contents{"a": "old", "b": "old", "c": "old"})
	overwrite = func(name, content string) error {
		overwrite = func(string, string) error { return errors.New("busy") }
		return writeInPlace(name, content)
	}
	err := Replace(dir, allNew(dir))
	overwrite = writeInPlace
	if want := "busy; some files were changed, and the next run will change the rest"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	_, err = Finish(dir)
	must(t, err)
	wantFiles(t, dir, contents{"a": "new", "b": "new", "c": "new"})
}

func TestRollBackPassesOverAFileThatCannotBeWritten(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, contents{"a": "old", "b": "old", "c": "old"})
	overwrite = func(name, content string) error {
		if filepath.Base(name) == "b" {
			return errors.New("full")
		}
		return writeInPlace(name, content)
	}
	err := Replace(dir, allNew(dir))
	overwrite = writeInPlace
	if want := "full; no file was changed"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	wantFiles(t, dir, contents{"a": "old", "b": "old", "c": "old"})
}

// A file that is still the same one has the same owner too.
func TestReplaceKeepsHardLinks(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, contents{"a": "old, and longer", "b": "old", "c": "o"})
	must(t, os.Link(filepath.Join(dir, "a"), filepath.Join(dir, "link")))
	must(t, Replace(dir, allNew(dir)))
	wantFiles(t, dir, contents{"a": "new", "b": "new", "c": "new", "link": "new"})
}

func TestFinishDropsCutJournal(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, contents{"a": "old", ".parasuite-X.journal": `[{"Name":"a","Old":"old","New":"ne`})
	_, err := Finish(dir)
	must(t, err)
	wantFiles(t, dir, contents{"a": "old"})
}

func allNew(dir string) map[string][]byte {
	files := map[string][]byte{}
	for _, name := range []string{"a", "b", "c"} {
		files[filepath.Join(dir, name)] = []byte("new")
	}
	return files
}

func write(t *testing.T, dir string, files contents) {
	t.Helper()
	for name, content := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
}

// wantFiles checks all that dir holds, hidden files too.
func wantFiles(t *testing.T, dir string, want contents) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	got := contents{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		got[entry.Name()] = string(content)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the directory holds %q, want %q", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
