package profile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parasuite/parasuite/cmd/parasuite/internal/gotest"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/model"
	"github.com/parasuite/parasuite/cmd/parasuite/internal/timeline"
)

// A target is a package as go list describes it.
type target struct {
	ImportPath                string
	TestGoFiles, XTestGoFiles []string
	TestImports, XTestImports []string
	GoFiles, InvalidGoFiles   []string
	Error                     *struct{ Err string }
}

func (t target) importsTestify() bool {
	return slices.Contains(t.TestImports, string(model.Testify)) || slices.Contains(t.XTestImports, string(model.Testify))
}

// list returns the packages that match patterns and have tests. One whose code
// is broken is among them, for go test to say how.
func list(patterns []string, flags gotest.Flags) (targets []target, err error) {
	out, err := gotest.Go(slices.Concat([]string{"list", "-e", "-json"}, selecting(flags), patterns)...)
	for all := json.NewDecoder(bytes.NewReader(out)); err == nil && all.More(); {
		var t target
		switch err = all.Decode(&t); {
		case t.ImportPath == "command-line-arguments":
			err = errors.New("the arguments must name packages, not files")
		case len(t.TestGoFiles)+len(t.XTestGoFiles) > 0:
			targets = append(targets, t)
		case t.Error != nil && len(t.GoFiles)+len(t.InvalidGoFiles) == 0:
			err = errors.New(t.Error.Err)
		}
	}
	if err == nil && len(targets) == 0 {
		err = fmt.Errorf("no package with tests matches %s", strings.Join(patterns, " "))
	}
	return targets, err
}

// selecting returns those of the flags that decide which files a package has.
func selecting(flags gotest.Flags) (kept gotest.Flags) {
	for _, name := range []string{"tags", "race", "msan", "asan", "mod", "modfile", "overlay"} {
		if value, ok := flags.Lookup(name); ok {
			kept = kept.With(name, value)
		}
	}
	return kept
}

// A recording is what the run of one package has left to analyze.
type recording struct {
	target
	run   *gotest.Run
	spans []timeline.Span
}

// record runs cmd with its CPU time sampled, and the library writing spans.
func record(ctx context.Context, cmd gotest.Command) (*gotest.Run, []timeline.Span, error) {
	dir, err := os.MkdirTemp("", "parasuite")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "spans.json")
	cmd.Mode, cmd.Env = gotest.Sampled, append(cmd.Env, timeline.SpansVar+"="+file)
	run, err := cmd.Run(ctx)
	if err != nil {
		return nil, nil, err
	}
	spans, err := gotest.ReadLines[timeline.Span](file)
	return run, spans, err
}
