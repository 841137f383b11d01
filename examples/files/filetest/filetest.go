// Package filetest is a base suite for packages that work on files. Packages
// settings and journal share it.
package filetest

import (
	"os"
	"path/filepath"

	"github.com/parasuite/parasuite/suite"
)

// Base gives each test and subtest a file of its own. T is the suite that
// embeds it, so that Run and Parent give that suite.
type Base[T any] struct {
	*suite.Suite[T, struct{}]
	Path string // no file is there at first
}

// SuiteOptions makes the tests of every such suite parallel.
func (*Base[T]) SuiteOptions() suite.Options { return suite.Options{Parallel: true} }

// SetupTest picks Path.
func (b *Base[T]) SetupTest() { b.Path = filepath.Join(b.TempDir(), "file") }

// SetupSubTest picks a new Path.
func (b *Base[T]) SetupSubTest() { b.SetupTest() }

// Write replaces the file's contents.
func (b *Base[T]) Write(text string) {
	b.Helper()
	b.Require().NoError(os.WriteFile(b.Path, []byte(text), 0o600))
}

// Read returns the file's contents.
func (b *Base[T]) Read() string {
	b.Helper()
	text, err := os.ReadFile(b.Path)
	b.Require().NoError(err)
	return string(text)
}
