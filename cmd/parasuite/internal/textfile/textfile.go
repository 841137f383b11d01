// Package textfile formats and replaces a user's Go files without changing
// how they are saved.
package textfile

import (
	"bytes"
	"fmt"
	"go/format"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"
)

var (
	bom  = []byte("\uFEFF")
	lf   = []byte("\n")
	crlf = []byte("\r\n")
)

// Format returns edited as gofmt would print it, but with the line ending and
// byte-order mark of original, which gofmt drops.
func Format(original, edited []byte) ([]byte, error) {
	out, err := format.Source(edited)
	if err != nil {
		return nil, err
	}
	if 2*bytes.Count(original, crlf) > bytes.Count(original, lf) {
		out = bytes.ReplaceAll(out, lf, crlf)
	}
	if bytes.HasPrefix(original, bom) {
		out = slices.Concat(bom, out)
	}
	return out, nil
}

// WriteAll replaces existing files, each atomically. It writes none unless all
// of them can be written. A symbolic link stays, and its target is replaced.
func WriteAll(files map[string][]byte) error {
	names := slices.Sorted(maps.Keys(files))
	targets := make([]string, len(names))
	for i, name := range names {
		var err error
		if targets[i], err = writable(name); err != nil {
			return fmt.Errorf("%w; no file was changed", err)
		}
	}
	for i, name := range names {
		if err := atomic.WriteFile(targets[i], bytes.NewReader(files[name])); err != nil {
			return fmt.Errorf("%w; %d of %d files were changed", err, i, len(names))
		}
	}
	return nil
}

// writable returns the file that name leads to, if it may be replaced.
func writable(name string) (string, error) {
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(target)
	if err != nil {
		return "", err
	}
	// A rename would succeed whatever the file's own permissions.
	if info.Mode().Perm()&0o200 == 0 {
		return "", fmt.Errorf("%s is read-only", name)
	}
	probe, err := os.CreateTemp(filepath.Dir(target), ".parasuite")
	if err != nil {
		return "", fmt.Errorf("cannot replace %s: %w", name, err)
	}
	_ = probe.Close() // Nothing was written.
	return target, os.Remove(probe.Name())
}
