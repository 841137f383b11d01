package isolate

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/parasuite/parasuite/internal/flags"
	"github.com/parasuite/parasuite/internal/origin"
)

// redirectRecords gives a child its own place for the two things that go test gathers
// besides output: coverage, and the files and variables that a cached result depends
// on. Once the child has ended, collect adds them to those of this process.
func redirectRecords(o *Order) (collect func() error, err error) {
	if flags.Value("test.testlogfile") != "" {
		o.Flags["test.testlogfile"] = o.file(testlogFile)
	}
	if testing.CoverMode() == "" {
		return func() error { return repeatReads(o) }, nil
	}
	ours, err := coverDir()
	if err != nil {
		return nil, err
	}
	theirs, err := os.MkdirTemp(ours, "child") // inside, so that its files can be renamed
	if err != nil {
		return nil, err
	}
	o.Flags["test.gocoverdir"] = theirs
	return func() error { return firstOf(moveCounters(theirs, ours), repeatReads(o)) }, nil
}

var coverage sync.Mutex

// coverDir returns the directory whose counters package testing adds up at the end.
// go test names one. A binary that is run by hand may lack it.
func coverDir() (dir string, err error) {
	coverage.Lock()
	defer coverage.Unlock()
	if dir = flags.Value("test.gocoverdir"); dir == "" {
		if dir, err = os.MkdirTemp("", "gocoverdir"); err != nil {
			return "", err
		}
		err = flags.Fix("test.gocoverdir", dir)
	}
	if start, _ := origin.Dir(); !filepath.IsAbs(dir) { // without it, no child starts
		dir = filepath.Join(start, dir)
	}
	return dir, err
}

func moveCounters(from, to string) error {
	files, err := os.ReadDir(from)
	for _, f := range files {
		if strings.HasPrefix(f.Name(), "covcounters.") {
			err = firstOf(err, os.Rename(filepath.Join(from, f.Name()), filepath.Join(to, f.Name())))
		}
	}
	return firstOf(err, os.RemoveAll(from))
}

// repeated has the lines of test logs that have been repeated.
var repeated sync.Map

// repeatReads looks at all that a child has looked at, so that package os adds it to
// this process's log. Only the attempt matters, and not its result.
func repeatReads(o *Order) error {
	if o.Flags["test.testlogfile"] == "" {
		return nil
	}
	log, err := os.ReadFile(o.file(testlogFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil // the child has ended before its tests began, so the test has failed
	}
	dir, _ := origin.Dir() // the child has started there
	for _, line := range strings.Split(string(log), "\n") {
		op, name, _ := strings.Cut(line, " ")
		if op != "getenv" && !filepath.IsAbs(name) {
			name = filepath.Join(dir, name)
		}
		if op == "chdir" {
			dir = name
		}
		if !strings.HasPrefix(name, o.Dir) {
			repeat(op, name)
		}
	}
	return err
}

func repeat(op, name string) {
	if _, done := repeated.LoadOrStore(op+" "+name, true); done {
		return
	}
	switch op {
	case "getenv":
		_ = os.Getenv(name)
	case "stat", "chdir":
		_, _ = os.Stat(name)
	case "open":
		if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			return // to open a pipe or a device could block
		}
		if f, err := os.Open(name); err == nil {
			_ = f.Close()
		}
	}
}
